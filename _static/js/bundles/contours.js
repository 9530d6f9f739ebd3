// What drawing.js uses of D3. The build bundles this as _static/runtime/contours.js.

export { contours } from "d3-contour";
