// Measures the contrast of text in a card's frame. It shares no code with the frame's own reading of colours.

/** Runs in the frame. `page` is the colour behind it. A gradient counts as its first colour. */
export function textContrasts(body: Element, page: string): { text: string; ratio: number }[] {
  const pen = document.createElement('canvas').getContext('2d', { willReadFrequently: true })!
  const found: { text: string; ratio: number }[] = []
  const walker = document.createTreeWalker(body, NodeFilter.SHOW_TEXT)
  while (walker.nextNode()) {
    const text = walker.currentNode.nodeValue!.trim()
    const holder = walker.currentNode.parentElement!
    if (!/[\p{L}\p{N}]/u.test(text) || holder instanceof SVGElement || !holder.checkVisibility()) continue
    const layers: string[] = []
    for (let element: Element | null = holder; element; element = element.parentElement) {
      const { backgroundColor, backgroundImage } = getComputedStyle(element)
      layers.unshift(backgroundColor, /(?:rgba?|ok\w+|color)\([^()]*\)/.exec(backgroundImage)?.[0] ?? 'transparent')
    }
    const [ground, ink] = [[page, ...layers], [getComputedStyle(holder).color]].map(colours => {
      for (const colour of colours) {
        pen.fillStyle = colour
        pen.fillRect(0, 0, 1, 1)
      }
      const [red, green, blue] = Array.from(pen.getImageData(0, 0, 1, 1).data, channel =>
        channel <= 10 ? channel / 3294.6 : ((channel / 255 + 0.055) / 1.055) ** 2.4,
      )
      return 0.2126 * red! + 0.7152 * green! + 0.0722 * blue! + 0.05
    })
    found.push({ text, ratio: Math.max(ground! / ink!, ink! / ground!) })
  }
  return found
}

export const PAGE_COLOURS = { light: '#fff', dark: '#151517' }
