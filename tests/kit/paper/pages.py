"""Renders PDFs, to look at them as a printer would."""

import numpy as np
import pypdfium2


def render(pdf, pixels_per_mm, page=0):
    sheet = pypdfium2.PdfDocument(pdf)[page]
    return np.asarray(sheet.render(scale=pixels_per_mm * 25.4 / 72).to_pil().convert("RGB"), int)


def texts(pdf):
    pages = pypdfium2.PdfDocument(pdf)
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pages]


def inked(pixels):
    return pixels.min(axis=2) < 200
