# Sticker sheets, in mm. The figures are from LibreOffice's and gLabels' label databases,
# which differ by up to 1 mm. A file with one entry's keys describes a sheet of your own.
avery-l7654: {name: Avery L7654, paper: a4, width: 45.72, height: 25.4, columns: 4, rows: 10,
              left: 9.75, top: 21.43, pitch across: 48.26, pitch down: 25.4}
zweckform-3657: {name: Zweckform 3657, paper: a4, width: 48.5, height: 25.4, columns: 4, rows: 10,
                 left: 8, top: 21.43}
avery-l7651: {name: Avery L7651, paper: a4, width: 38.1, height: 21.2, columns: 5, rows: 13,
              left: 4.7, top: 10.9, pitch across: 40.6}
avery-l7658: {name: Avery L7658, paper: a4, width: 25.4, height: 10, columns: 7, rows: 27,
              left: 8.48, top: 13.43, pitch across: 27.94}
avery-l7160: {name: Avery L7160, paper: a4, width: 63.5, height: 38.1, columns: 3, rows: 7,
              left: 7.2, top: 15.15, pitch across: 66.04}
avery-6570: {name: Avery 6570, paper: letter, width: 44.45, height: 31.75, columns: 4, rows: 8,
             left: 12.7, top: 12.7, pitch across: 49.23}
onlinelabels-ol1905: {name: OnlineLabels OL1905, paper: letter, width: 44.45, height: 31.75,
                      columns: 4, rows: 8, left: 11.89, top: 12.7, pitch across: 49.21}
onlinelabels-ol1930: {name: OnlineLabels OL1930, paper: letter, width: 25.4, height: 12.7,
                      columns: 8, rows: 20, left: 6.35, top: 12.7}
avery-5160: {name: Avery 5160, paper: letter, width: 66.68, height: 25.4, columns: 3, rows: 10,
             left: 4.78, top: 12.7, pitch across: 69.85}
