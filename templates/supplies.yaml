# Containers, beads and colours that a definition can name under `supplies`.
# Sizes are in mm. They and the frictions are estimates, not measurements.

containers:             # inside sizes
  matchbox: {length: 48, width: 32, height: 12}
  kitchen matchbox: {length: 115, width: 62, height: 32}
  cup: {length: 55, width: 55, height: 80, form: cup}
  mat: {length: 94, width: 50, height: 0, form: mat}
  sheet: {length: 48, width: 32, height: 0, form: sheet}   # its labels are a matchbox's

beads:                  # `size` is the diameter; `height` is along the axis
  hama: {shape: tube, size: 5, height: 5, friction: 0.3}
  round 6 mm: {shape: round, size: 6, height: 6, friction: 0.3}
  round 8 mm: {shape: round, size: 8, height: 8, friction: 0.3}
  pony: {shape: tube, size: 9, height: 6, friction: 0.3}
  counters: {shape: lentil, size: 15, height: 2, friction: 0.3}
  dice: {shape: round, size: 16, height: 16}   # rolled, so never in a box
  m&m: {shape: lentil, size: 13.4, height: 6.9, friction: 0.3,
        colours: [yellow, blue, red, green, orange, brown]}
  skittles: {shape: lentil, size: 12.7, height: 8.5, friction: 0.3,
             colours: [yellow, red, green, orange, purple]}

# Kits take colours in this order, and printed kits depend on it: only ever add to the end.
# The first six stay well apart under the three kinds of colour blindness, the first nine
# tolerably. The first ten values are the beadcolors project's measurements of Hama beads.
colours:
  black: {hex: "141315", letter: K, hama: H18}
  white: {hex: "E5ECF1", letter: W, hama: H01}
  yellow: {hex: "E9C704", letter: Y, hama: H03}
  blue: {hex: "0239A3", letter: B, hama: H08}
  red: {hex: "B4060E", letter: R, hama: H05}
  sky: {hex: "51AEE4", letter: S, hama: H46}
  green: {hex: "027643", letter: G, hama: H10}
  pink: {hex: "EA8AA5", letter: P, hama: H06}
  orange: {hex: "D14803", letter: A, hama: H04}
  brown: {hex: "3E271A", letter: N, hama: H12}
  purple: {hex: "693D98", letter: U}
  grey: {hex: "83888A", letter: E}
  lime: {hex: "9BD14A", letter: M}
  turquoise: {hex: "2CC4B5", letter: T}
  lilac: {hex: "B79CDB", letter: L}
  gold: {hex: "C9A227", letter: D}
  silver: {hex: "B9BDC2", letter: V}
  amber: {hex: "FFA812", letter: A}
