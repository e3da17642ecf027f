// What the adapter uses of three, which ships no types.
declare module 'three' {
  export class Color {
    setStyle(style: string, space?: string): Color
    copy(other: Color): Color
    r: number
    g: number
    b: number
  }
  export class WebGLRenderer {
    constructor(parameters?: object)
    render: (scene: unknown, camera: unknown) => void
    dispose: () => void
  }
  export const MathUtils: unknown
  export const BoxGeometry: unknown
  export const CircleGeometry: unknown
  export const ConeGeometry: unknown
  export const CylinderGeometry: unknown
  export const DodecahedronGeometry: unknown
  export const ExtrudeGeometry: unknown
  export const IcosahedronGeometry: unknown
  export const LatheGeometry: unknown
  export const OctahedronGeometry: unknown
  export const PlaneGeometry: unknown
  export const RingGeometry: unknown
  export const ShapeGeometry: unknown
  export const SphereGeometry: unknown
  export const TetrahedronGeometry: unknown
  export const TorusGeometry: unknown
  export const TorusKnotGeometry: unknown
  export const TubeGeometry: unknown
}
