"""Renders PDFs, to look at them as a printer would."""

import ctypes
import re

import numpy as np
import pypdfium2


def render(pdf, pixels_per_mm, page=0):
    sheet = pypdfium2.PdfDocument(pdf)[page]
    return np.asarray(sheet.render(scale=pixels_per_mm * 25.4 / 72).to_pil().convert("RGB"), int)


def texts(pdf):
    pages = pypdfium2.PdfDocument(pdf)
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pages]


def has_colour(pdf):
    pages = (render(pdf, 2, page) for page in range(len(pypdfium2.PdfDocument(pdf))))
    return any((pixels != pixels[..., :1]).any() for pixels in pages)


def in_any_channel(found):
    """Several times as quick as `any(axis=2)`."""
    return found[..., 0] | found[..., 1] | found[..., 2]


def inked(pixels):
    return in_any_channel(pixels < 200)


def text_boxes(page):
    """Left, bottom, right and top of each run of text, in mm."""
    runs = page.get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_TEXT], max_depth=1)
    return np.array([run.get_bounds() for run in runs]).reshape(-1, 4) * 25.4 / 72


def letter_sizes(pdf):
    """In points, of each run of text."""
    for page in pypdfium2.PdfDocument(pdf):
        for run in page.get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_TEXT], max_depth=1):
            size = ctypes.c_float()
            pypdfium2.raw.FPDFTextObj_GetFontSize(run, size)
            yield size.value * run.get_matrix().a


def layout_faults(pdf):
    """Text that covers other text, leaves the margins or is cut short."""
    for number, page in enumerate(pypdfium2.PdfDocument(pdf), 1):
        boxes, size = text_boxes(page), np.array(page.get_size()) * 25.4 / 72
        low, high, words = boxes[:, :2], boxes[:, 2:], page.get_textpage()
        shared = np.minimum(high[:, None], high) - np.maximum(low[:, None], low)
        covers = np.triu((shared > 0.3).all(axis=2), 1).any(axis=1)
        outside = ((low < (7.5, 12.5)) | (high > size - (7.5, 12.5))).any(axis=1)
        for fault, found in (("overlap", covers), ("margin", outside)):
            for box in boxes[found]:
                yield number, fault, words.get_text_bounded(*(box * 72 / 25.4))
        for word in re.findall(r"\w+…", words.get_text_range()):
            yield number, "cut", word
