// Finds the words of a text that could be class names. Most are not, and the generator says so.

const IN_BRACKETS = String.raw`(?:[^\s[\]"\x60]|\[[^\s[\]]*\])*`
/** A bracket that opens on a quote is an array, unless it follows a dash as in `content-['x']`. */
const WORD = new RegExp(String.raw`(?:-\[${IN_BRACKETS}\]|\[(?!')${IN_BRACKETS}\]|-\([\w:-]+\)|[\w@*!:/.%-])+`, 'g')
/** Long enough for a small image in `bg-[url(data:…)]`. */
const LONGEST = 2000

/** Tailwind's utilities of one word. UnoCSS has many more (`b`, `tab`, `h1`, `size3`), which cards and KaTeX use as their own names. */
const ONE_WORD = new Set(
  `absolute antialiased block blur border capitalize collapse container contents filter fixed flex grayscale grid grow hidden inline
  invert invisible isolate italic lowercase ordinal outline overline prose relative resize ring rounded sepia shadow shrink static
  sticky table transform transition truncate underline uppercase visible`.split(/\s+/),
)

function isBalanced(word: string): boolean {
  const open: string[] = []
  for (const character of word) {
    if (character === '[') open.push(']')
    else if (character === '(') open.push(')')
    else if ((character === ']' || character === ')') && open.pop() !== character) return false
  }
  return open.length === 0
}

function isPlausible(word: string): boolean {
  if (word.length > LONGEST || !/^[a-z\d@*![-]/.test(word) || /[{}]/.test(word)) return false
  if (!/[-:]/.test(word)) return ONE_WORD.has(word.replace(/^!|!$/, '')) || word.startsWith('@container')
  return !/[-:/.]$/.test(word) && isBalanced(word)
}

/** `text` is a piece of source, or class names with spaces between. */
export function candidates(text: string): Set<string> {
  // A name from the DOM is taken whole, so that one which WORD would cut still gets its rule.
  const bracketed = text.split(/\s+/).filter(word => /^[^'"`=]*-[[(].*[\])]$/.test(word.slice(0, LONGEST + 1)))
  return new Set([...(text.match(WORD) ?? []), ...bracketed].filter(isPlausible))
}
