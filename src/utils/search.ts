// Whether a text has every word of a search. Case, accents and the width of letters do not count.

export const fold = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase()

export function matcher(query: string): (text: string) => boolean {
  const words = fold(query).split(/\s+/)
  return text => {
    const folded = fold(text)
    return words.every(word => folded.includes(word))
  }
}
