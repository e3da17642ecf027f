// Leaflet finds its default marker's images by editing a URL in its stylesheet. That URL is inlined here, and a card could not load
// the images anyway, nor the copies on public CDNs that models point it at. So it is given a marker that needs no request.
import type { Unit } from '../../contract/packages.ts'
import { addressOf } from './addresses.ts'

const svg = (width: number, shapes: string): string =>
  `data:image/svg+xml,${encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="41">${shapes}</svg>`)}`

/** At the sizes of Leaflet's own, which its anchors assume. */
const IMAGES = {
  icon: svg(
    25,
    '<path d="M12.5 40C10 33 .5 20 .5 12.5a12 12 0 0 1 24 0C24.5 20 15 33 12.5 40Z" fill="#3b8ad0" stroke="#2e6c97"/><circle cx="12.5" cy="12.5" r="4.5" fill="#fff"/>',
  ),
  shadow: svg(41, '<ellipse cx="14" cy="38.5" rx="8" ry="2.5" opacity=".25"/>'),
}

const ADAPTER = String.raw`
;(icon => {
  const create = icon?._createImg
  if (create) icon._createImg = function (src, element) {
    const part = /^(?:\/?|.*\bleaflet\b.*\/)marker-(icon|shadow)(?:-2x)?\.png$/.exec(src)?.[1]
    return create.call(this, part ? ${JSON.stringify(IMAGES)}[part] : src, element)
  }
})((exports.Icon ?? exports.default?.Icon)?.prototype)`

export const withLeafletMarker = (cdn: string, unit: Unit): Unit =>
  unit.kind === 'script' && addressOf(cdn, unit.id)?.name === 'leaflet' ? { ...unit, text: unit.text + ADAPTER } : unit
