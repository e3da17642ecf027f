// What earlier versions of the built-in libraries had, and no adapter brings back. Each finding names what to use instead.
import type { NodePath } from '@babel/traverse'
import * as t from '@babel/types'
import { findBuiltIn, plainSpecifier } from '../../../compiler/specifiers.ts'
import type { Rule } from '../card.ts'
import type { Hit } from '../catalogue.ts'
import {
  argumentsOf,
  type Call,
  calleeName,
  importOf,
  isCall,
  isMember,
  keyName,
  objectOf,
  tagOf,
  tagPath,
  valueOf,
} from '../tree.ts'

/** The library, the names that share a replacement, and that replacement. */
type Row = readonly [library: string, names: string, instead: string]

const EXPORTS: readonly Row[] = [
  ['d3', 'event', 'A listener gets the event first: .on("click", (event, d) => …).'],
  ['d3', 'mouse touch touches clientPoint', 'Use d3.pointer(event).'],
  ['d3', 'nest', 'Use d3.group or d3.rollup.'],
  ['d3', 'keys values entries', 'Use Object.keys, Object.values or Object.entries.'],
  ['d3', 'voronoi', 'Use d3.Delaunay.from(points).voronoi().'],
  ['d3', 'schemeCategory20 schemeCategory20b schemeCategory20c', 'Use d3.schemeTableau10, or var(--color-chart-1) to 8.'],
  ['d3', 'scale svg layout geo time behavior', 'Use the flat names, such as d3.scaleLinear, d3.axisLeft and d3.pie.'],
  ['three', 'Geometry Face3', 'Use new THREE.BufferGeometry().setFromPoints(points).'],
  ['three', 'sRGBEncoding LinearEncoding', 'Remove it: the output is sRGB. A texture takes colorSpace = THREE.SRGBColorSpace.'],
  ['three', 'OrbitControls', 'Import it from "three/addons/controls/OrbitControls.js".'],
  ['three', 'FontLoader GLTFLoader OBJLoader', 'Import it from its file in "three/addons/loaders/".'],
  ['three', 'TextGeometry ParametricGeometry', 'Import it from its file in "three/addons/geometries/".'],
  ['react-router-dom', 'Switch', 'Use <Routes>, with <Route path="…" element={…} />.'],
  ['react-router-dom', 'Redirect', 'Use <Navigate to="…" replace />.'],
  ['react-router-dom', 'useHistory withRouter', 'Use useNavigate, useLocation and useParams.'],
  ['react-router-dom', 'useRouteMatch', 'Use useMatch.'],
  ['react-router-dom', 'json defer', 'Return the plain object.'],
  ['react-dom', 'render hydrate unmountComponentAtNode', 'Export the root component as the default. It is rendered for you.'],
  ['react-dom', 'findDOMNode', 'Put a ref on the element.'],
]

/** A name is a component's and its prop's, as in `Pie.blendStroke`. */
const PROPS: readonly Row[] = [
  ['recharts', 'ReferenceLine.alwaysShow ReferenceArea.alwaysShow ReferenceDot.alwaysShow', 'Use ifOverflow="extendDomain".'],
  ['recharts', 'ReferenceLine.isFront ReferenceArea.isFront ReferenceDot.isFront', 'Use zIndex={1000}.'],
  ['recharts', 'Pie.blendStroke', 'Use stroke="none".'],
  ['recharts', 'Bar.activeIndex Scatter.activeIndex', 'Use <Tooltip defaultIndex={…} />, or a <Cell> with its own fill.'],
  ['react-markdown', 'default.linkTarget', 'Remove it: every link of a card opens in a new tab.'],
  ['react-markdown', 'default.renderers', 'Use components, keyed by tag name.'],
  ['react-markdown', 'default.escapeHtml default.allowDangerousHtml', 'Write Markdown, or put the HTML in the card as JSX.'],
  ['motion/react', 'AnimatePresence.exitBeforeEnter', 'Use mode="wait".'],
  ['react-router-dom', 'Route.component Route.render', 'Use element={<Page />}.'],
  ['react-router-dom', 'NavLink.activeClassName NavLink.activeStyle', 'Give className or style a function of { isActive }.'],
]

const METHODS: readonly Row[] = [
  ['zod', 'ip', 'Use z.ipv4() or z.ipv6().'],
  ['zod', 'cidr', 'Use z.cidrv4() or z.cidrv6().'],
  ['zod', 'deepPartial', 'Call .partial() on each object.'],
  ['zod', 'args returns', 'Use z.function({ input, output }).'],
]

const libraryOf = (specifier: string): string => findBuiltIn(specifier)?.module ?? plainSpecifier(specifier)

const lookUp = (rows: readonly Row[], specifier: string, name: string): string | undefined =>
  rows.find(([library, names]) => names.split(' ').includes(name) && library === libraryOf(specifier))?.[2]

/** What to use in place of an export that a library has dropped. */
export const replacementFor = (specifier: string, name: string): string | undefined => lookUp(EXPORTS, specifier, name)

const MOST_STEPS = 50

/** The module whose export starts a chain such as `z.string().min(1)`, which may go through constants. */
function chainSource(start: NodePath, steps = MOST_STEPS): string | undefined {
  const path = valueOf(start)
  if (steps === 0) return undefined
  if (isCall(path)) return chainSource(path.get('callee') as NodePath, steps - 1)
  if (!isMember(path)) return importOf(path)?.from
  // What a schema has parsed is the card's own data.
  return /parse/i.test(keyName(path.node.property) ?? '') ? undefined : chainSource(objectOf(path), steps - 1)
}

function removedCall(call: Call): Hit | undefined {
  const { callee } = call.node
  const name = calleeName(call)
  if (!t.isMemberExpression(callee) || name === undefined) return undefined
  const at = callee.property.start!
  if (name === 'refine' && argumentsOf(call)[1]?.isFunction() && libraryOf(chainSource(call) ?? '') === 'zod') {
    const message = "zod 4 ignores a function as refine's second argument."
    return { rule: 'removed-api', at, message, fix: 'Write { error: issue => … }. The value is issue.input.' }
  }
  const isListed = METHODS.some(([, names]) => names.split(' ').includes(name))
  const fix = isListed ? lookUp(METHODS, chainSource(call) ?? '', name) : undefined
  return fix === undefined ? undefined : { rule: 'removed-api', at, message: `zod 4 has no .${name}().`, fix }
}

export const removedApis: Rule = function* (module, card) {
  for (const element of module.all('JSXElement')) {
    const tag = importOf(tagPath(element))
    if (!tag) continue
    if (tag.name === 'Customized' && libraryOf(tag.from) === 'recharts') {
      const message = "recharts 3 gives <Customized> none of the chart's state, such as xAxisMap or offset."
      const fix = 'Put your component straight in the chart, and call usePlotArea, useXAxisScale or useYAxisScale in it.'
      yield { rule: 'removed-api', at: element.node.start!, message, fix }
    }
    for (const attribute of element.node.openingElement.attributes) {
      const name = t.isJSXAttribute(attribute) && keyName(attribute.name)
      const fix = name && lookUp(PROPS, tag.from, `${tag.name}.${name}`)
      if (fix) yield { rule: 'removed-api', at: attribute.start!, message: `<${tagOf(element)}> no longer reads ${name}.`, fix }
    }
  }

  for (const call of module.all('CallExpression')) {
    const hit = removedCall(call)
    if (hit) yield hit
  }

  if (!card.importsOf(module).some(({ specifier }) => /^(?:chart\.js|react-chartjs-2)/.test(libraryOf(specifier)))) return
  for (const { node } of module.all('ObjectProperty')) {
    const name = keyName(node.key, node.computed)
    if ((name !== 'xAxes' && name !== 'yAxes') || !t.isArrayExpression(node.value)) continue
    const fix = `Write scales: { ${name[0]}: { … } }.`
    yield { rule: 'removed-api', at: node.start!, message: `chart.js 4 does not read ${name}.`, fix }
  }
}
