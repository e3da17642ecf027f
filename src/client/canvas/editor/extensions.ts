// What CodeMirror does for a file of a canvas. The colours are in editor.css.
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands'
import { cssLanguage } from '@codemirror/lang-css'
import { jsxLanguage, tsxLanguage, typescriptLanguage } from '@codemirror/lang-javascript'
import { jsonLanguage } from '@codemirror/lang-json'
import { bracketMatching, indentOnInput, syntaxHighlighting } from '@codemirror/language'
import { lintGutter, nextDiagnostic } from '@codemirror/lint'
import { highlightSelectionMatches, search, searchKeymap } from '@codemirror/search'
import type { Extension } from '@codemirror/state'
import { highlightActiveLineGutter, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view'
import { tagHighlighter, tags } from '@lezer/highlight'

const highlighter = tagHighlighter([
  { tag: tags.keyword, class: 'lui-keyword' },
  { tag: [tags.string, tags.regexp, tags.attributeValue], class: 'lui-string' },
  { tag: [tags.number, tags.bool, tags.null, tags.atom, tags.color, tags.attributeName], class: 'lui-constant' },
  { tag: tags.comment, class: 'lui-comment' },
  { tag: [tags.typeName, tags.className, tags.tagName], class: 'lui-type' },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], class: 'lui-function' },
])

function languageOf(file: string): Extension {
  if (file.endsWith('.css')) return cssLanguage
  if (file.endsWith('.json')) return jsonLanguage
  if (file.endsWith('.ts')) return typescriptLanguage
  return file.endsWith('.tsx') ? tsxLanguage : jsxLanguage
}

/** Tab is left to the browser, so that the keyboard can leave the editor. */
export const extensionsFor = (file: string): Extension => [
  languageOf(file),
  syntaxHighlighting(highlighter),
  lintGutter(),
  lineNumbers(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  highlightSelectionMatches(),
  history(),
  indentOnInput(),
  bracketMatching(),
  search({ top: true }),
  keymap.of([...searchKeymap, ...defaultKeymap, ...historyKeymap, { key: 'F8', run: nextDiagnostic }]),
]
