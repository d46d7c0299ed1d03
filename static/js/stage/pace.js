/**
 * Whether Plotly redraws this many markers without dropping frames. It restyles an SVG path for each, and a new round
 * takes its own share of a frame. `benchmarks/page.py --limits` measures the counts; see docs/performance.md.
 * @param {number} points
 * @param {number} pace Changes of the weights a second; 0 at rest.
 */
export const plotlyKeepsUp = (points, pace) => points <= (pace === 0 ? 2000 : pace <= 20 ? 300 : 200);
