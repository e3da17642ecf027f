// One walk over a fragment's tokens: learns its names, and adds what the runtime needs (loop guards, hook sites, proxies).
//   useState(0)          →   $ui.hook(useState,"k3.0")(0)
//   setTimeout(f)        →   $ui.owned(setTimeout,"setTimeout",globalThis)(f)
//   window.location      →   $ui.withLocation(window).location
//   while (more) step()  →   while ($ui.tick(),more) step()
import {
  DYNAMIC_PREFIX,
  HELPERS,
  PIECE_PREFIX,
  type Fragment,
  type Import,
  type Local,
  type Site,
  type Span,
} from '../../contract/program.ts'
import { declarationsAt, isHookName, stableKind, type Declaration } from './declarations.ts'
import { SourceError, TokenType as T, type Edits } from './sucrase.ts'
import type { Tokens } from './Tokens.ts'

export interface Findings extends Omit<Fragment, 'id' | 'code'> {
  readonly dynamicImports: readonly Import[]
}

/** Calls that start something which outlives them, and the objects that they are made on. */
const STARTERS = new Set(['setTimeout', 'setInterval', 'requestAnimationFrame', 'addEventListener'])
const GLOBAL_OBJECTS = new Set(['window', 'globalThis', 'self', 'document'])
const TICK = `${HELPERS}.tick()`

function guardLoop(tokens: Tokens, edits: Edits, keyword: number): void {
  const open = tokens.type(keyword + 1) === T.parenL ? keyword + 1 : keyword + 2
  if (tokens.type(open) !== T.parenL) return
  if (tokens.type(keyword) === T._while) edits.after(open, `${TICK},`)
  // `for (…) if (tick());else BODY` works whether or not BODY has braces, and leaves a later `else` to its own `if`.
  else edits.after(tokens.closer[open]!, `if(${TICK});else `)
}

/** Passes a declared component through one of the runtime's helpers, which returns its proxy: `const A = $ui.define("A", …)`. */
export function wrapInProxy(edits: Edits, declaration: Declaration, helper: string): void {
  const call = `${HELPERS}.${helper}("${declaration.name}",`
  if (declaration.form === 'variable') {
    edits.before(declaration.value, call)
    edits.after(declaration.end - 1, ')')
  } else {
    edits.after(declaration.end - 1, `;${declaration.name}=${call}${declaration.name});`)
  }
}

/** Names are read from `from` on, and the hash is taken from `hashFrom` on. */
function span(tokens: Tokens, from: number, to: number, hashFrom = from): Span {
  const uses = new Set<string>()
  for (let index = from; index < to; index++) if (tokens.isUse(index)) uses.add(tokens.text(index))
  for (const name of tokens.declared(from, to)) uses.delete(name)
  return { hash: tokens.hash(hashFrom, to, () => true), uses: [...uses] }
}

/** `keepLocals`: the first function in the text is the top-level one, so that its declarations are a component's own. */
export function instrument(tokens: Tokens, edits: Edits, id: string, keepLocals: boolean): Findings {
  const { list } = tokens
  const uses = new Set<string>()
  const tags = new Set<string>()
  const inner = new Set<string>()
  const locals: Local[] = []
  const sites: Site[] = []
  const dynamicImports: Import[] = []
  const variableAt = new Map<number, string>()
  let braces = 0
  let local: (Local & { end: number }) | undefined

  function noteDeclaration(declaration: Declaration, index: number): void {
    const { names, start, end } = declaration
    variableAt.set(declaration.value, names[0] ?? '')
    if (tokens.functionDepth[index] === 0) return
    if (stableKind(tokens, declaration) === 'function') wrapInProxy(edits, declaration, 'nested')
    if (!keepLocals || braces !== 1 || tokens.functionDepth[index] !== 1) return
    const words = list.slice(start, end).map((_, at) => tokens.text(start + at))
    const hooks = words.filter(word => isHookName(word) || word === 'createRef')
    const found = { names, hooks, ...span(tokens, start, end) }
    locals.push(found)
    // The variables of a nested component or hook are not listed, so each hook inside it depends on the whole of it.
    if (declaration.name && (isHookName(declaration.name) || stableKind(tokens, declaration))) local = { ...found, end }
  }

  function noteHook(first: number, name: number): void {
    const open = tokens.skipTypes(name + 1)
    if (tokens.type(open) !== T.parenL) return
    const own = span(tokens, first, tokens.next(open), open)
    const around = local && first < local.end ? local : undefined
    const site: Site = {
      id: `${id}.${sites.length}`,
      hook: tokens.text(name),
      variable: variableAt.get(first) ?? '',
      hash: own.hash + (around?.hash ?? ''),
      uses: [...own.uses, ...(around?.uses ?? [])],
    }
    sites.push(site)
    edits.before(first, `${HELPERS}.hook(`)
    edits.after(name, `,"${site.id}"${first === name ? '' : `,${tokens.text(first)}`})`)
  }

  function noteStarter(first: number, name: number): void {
    if (tokens.type(name + 1) !== T.parenL) return
    edits.before(first, `${HELPERS}.owned(`)
    edits.after(name, `,"${tokens.text(name)}",${first === name ? 'globalThis' : tokens.text(first)})`)
  }

  function noteUse(index: number): void {
    const name = tokens.text(index)
    const next = tokens.type(index + 1)
    if (tokens.type(index) === T.jsxName && tokens.type(index - 1) === T.slash) return
    uses.add(name)
    if (tokens.type(index) === T.jsxName) {
      if (next !== T.dot) tags.add(name)
      return
    }
    // While streaming, `{rows.map(…)}` is left out until `rows` is written, so that the markup around it can show.
    if (startsChild(index) && !name.startsWith(PIECE_PREFIX))
      edits.before(index, `typeof ${name}==="undefined"&&${HELPERS}.isUnwritten("${name}")?null:`)
    if (STARTERS.has(name)) noteStarter(index, index)
    else if (next === T.dot && GLOBAL_OBJECTS.has(name) && STARTERS.has(tokens.text(index + 2))) noteStarter(index, index + 2)
    else if (isHookName(name)) noteHook(index, index)
    else if (next === T.dot && isHookName(tokens.text(index + 2))) noteHook(index, index + 2)
    else if (next === T.dot && GLOBAL_OBJECTS.has(name) && tokens.text(index + 2) === 'performance') uses.add('performance')
    else if (GLOBAL_OBJECTS.has(name) && (next === T.dot || next === T.questionDot) && tokens.text(index + 2) === 'location') {
      edits.before(index, `${HELPERS}.withLocation(`)
      edits.after(index, ')')
    }
  }

  function startsChild(index: number): boolean {
    const before = tokens.type(index - 2)
    return tokens.type(index - 1) === T.braceL && (before === T.jsxTagEnd || before === T.jsxText || before === T.jsxEmptyText)
  }

  function noteImport(index: number): void {
    if (tokens.type(index + 1) !== T.parenL)
      throw new SourceError('An import must stand at the top level of its file.', list[index]!.start)
    edits.replacements.set(index, `${HELPERS}.load`)
    const literal = /^(["'`])([^\\\n$]*|\$dsh\/\w+)\1$/.exec(
      tokens.source.slice(list[index + 2]!.start, list[tokens.closer[index + 1]! - 1]!.end),
    )
    if (!literal) return
    const name = DYNAMIC_PREFIX + literal[2]
    uses.add(name)
    dynamicImports.push({ from: literal[2]!, name: '*', local: name, at: list[index + 2]!.start })
  }

  for (let index = 0; index < list.length; index++) {
    const token = list[index]!
    if (token.isType) continue
    switch (token.type) {
      case T.name:
      case T.jsxName:
        if (tokens.isDeclaration(index)) {
          if (token.scopeDepth > 0 || tokens.functionDepth[index]! > 0) inner.add(tokens.text(index))
        } else if (tokens.type(index + 1) === T.dot && tokens.text(index) === 'import') edits.replacements.set(index, HELPERS)
        else if (tokens.isUse(index)) noteUse(index)
        break
      case T.braceL:
      case T.dollarBraceL:
        braces++
        break
      case T.braceR:
        braces--
        break
      case T.jsxTagStart:
        // `<b>` becomes `$ui.h("k3@120", 'b'`: the site by which a DOM element is traced back to its source.
        if (tokens.type(index + 1) !== T.slash) edits.after(index, `"${id}@${token.start}",`)
        break
      case T._for:
      case T._while:
        guardLoop(tokens, edits, index)
        break
      case T._import:
        noteImport(index)
        break
      case T._export:
        throw new SourceError('An export must stand at the top level of its file. Is a closing brace missing above?', token.start)
      case T._const:
      case T._let:
      case T._var:
      case T._function:
      case T._class:
        for (const declaration of declarationsAt(tokens, index)) noteDeclaration(declaration, index)
    }
  }
  return { uses: [...uses], tags: [...tags], inner: [...inner], locals, sites, dynamicImports }
}
