// The libraries that are built in. The build, the prompt and the checker all read this table.
import { BLOCKS_MODULE } from './blocks.ts'

export interface LibraryModule {
  /** What a card imports. */
  readonly specifier: string
  /** What is bundled for it, if not the specifier itself: another specifier, or a path from the project's root. */
  readonly source?: string
  /** Other specifiers with the same meaning. */
  readonly aliases?: readonly string[]
  /** Specifiers that name one export, which the first group captures. That export is then the default one too. */
  readonly members?: RegExp
  /** Stylesheets of this table that load with it. */
  readonly styles?: readonly string[]
}

export interface Library {
  /** As the model is told it. */
  readonly name: string
  readonly purpose: string
  readonly modules: readonly LibraryModule[]
}

const words = (text: string): string[] => text.trim().split(/\s+/)
const plain = (...specifiers: string[]): LibraryModule[] => specifiers.map(specifier => ({ specifier }))
const adapter = (file: string): string => `src/frame/libraries/${file}`

/** The component kit: `@/components/ui/<name>` is `src/frame/kit/<name>.tsx`. */
export const KIT_COMPONENTS: readonly string[] = words(`
  accordion alert alert-dialog aspect-ratio avatar badge breadcrumb button calendar card carousel chart checkbox collapsible
  command context-menu dialog drawer dropdown-menu form hover-card input kbd label menubar pagination popover progress
  radio-group resizable scroll-area select separator sheet skeleton slider sonner spinner switch table tabs textarea toast
  toaster toggle toggle-group tooltip use-toast`)

const RADIX_PRIMITIVES = words(`
  accessible-icon accordion alert-dialog aspect-ratio avatar checkbox collapsible context-menu dialog direction dropdown-menu
  form hover-card label menubar navigation-menu popover portal progress radio-group scroll-area select separator slider slot
  switch tabs toast toggle toggle-group toolbar tooltip visually-hidden`)

const D3_MODULES = words(`
  array axis brush chord color contour delaunay dispatch drag dsv ease fetch force format geo hierarchy interpolate path polygon
  quadtree random scale scale-chromatic selection shape time time-format timer transition zoom`)

const DAYJS_PLUGINS = words(`
  advancedFormat customParseFormat duration isBetween isoWeek isSameOrAfter isSameOrBefore localizedFormat relativeTime timezone
  utc weekday weekOfYear`)

/** The addons of three that are built in. The others come from the CDN, and use the built-in three. */
const THREE_ADDONS: readonly string[] = Object.entries({
  capabilities: 'WebGL',
  controls: `ArcballControls DragControls FirstPersonControls FlyControls MapControls OrbitControls PointerLockControls
    TrackballControls TransformControls`,
  environments: 'RoomEnvironment',
  exporters: 'GLTFExporter OBJExporter STLExporter',
  geometries: 'ConvexGeometry ParametricGeometry RoundedBoxGeometry TextGeometry',
  libs: 'lil-gui.module.min stats.module tween.module',
  lines: 'Line2 LineGeometry LineMaterial LineSegments2 LineSegmentsGeometry',
  loaders: 'FontLoader GLTFLoader MTLLoader OBJLoader PLYLoader STLLoader SVGLoader',
  math: 'ImprovedNoise MeshSurfaceSampler SimplexNoise',
  objects: 'Reflector Sky Water',
  postprocessing: 'EffectComposer OutlinePass OutputPass Pass RenderPass ShaderPass UnrealBloomPass',
  renderers: 'CSS2DRenderer CSS3DRenderer SVGRenderer',
  shaders: 'FXAAShader',
  utils: 'BufferGeometryUtils',
}).flatMap(([folder, names]) => words(names).map(name => `${folder}/${name}`))

export const ICONS = 'lucide-react'
export const DATE_LOCALES = 'date-fns/locale'
const KATEX_STYLES = 'katex/dist/katex.min.css'

export const LIBRARIES: readonly Library[] = [
  {
    name: BLOCKS_MODULE,
    purpose: 'building blocks',
    modules: [{ specifier: BLOCKS_MODULE, source: 'src/frame/blocks/index.ts', members: /^\$dsh\/ui\/([\w-]+)$/ }],
  },
  {
    name: ICONS,
    purpose: 'icons',
    modules: [
      {
        specifier: ICONS,
        source: adapter('lucide.ts'),
        aliases: ['lucide-react/icons', 'lucide-react/dynamic'],
        members: /^lucide-react\/(?:dist\/esm\/)?icons\/([\w-]+)$/,
      },
    ],
  },
  { name: 'recharts', purpose: 'charts', modules: [{ specifier: 'recharts', source: adapter('recharts.tsx') }] },
  {
    name: 'chart.js',
    purpose: 'charts on a canvas, with chart.js/auto and react-chartjs-2',
    modules: plain('chart.js', 'chart.js/auto', 'chart.js/helpers', 'react-chartjs-2'),
  },
  {
    name: 'three',
    purpose: '3D, with the usual addons, such as three/addons/controls/OrbitControls.js',
    modules: [
      { specifier: 'three', aliases: ['three/build/three.module', 'three/build/three.module.min'] },
      ...THREE_ADDONS.map(path => ({
        specifier: `three/addons/${path}`,
        source: `three/addons/${path}.js`,
        aliases: [`three/examples/jsm/${path}`],
      })),
    ],
  },
  {
    name: 'motion/react',
    purpose: 'animation, also as framer-motion',
    modules: [
      { specifier: 'motion/react', source: 'motion/react-sync', aliases: ['motion', 'framer-motion', 'framer-motion/dom'] },
      { specifier: 'motion/react-client', source: 'framer-motion/client', aliases: ['framer-motion/client'] },
    ],
  },
  {
    name: '@/components/ui/*',
    purpose: "components with shadcn's names, and cn from @/lib/utils",
    modules: [
      ...KIT_COMPONENTS.map(name => ({
        specifier: `@/components/ui/${name}`,
        source: `src/frame/kit/${name}.tsx`,
        aliases: name === 'use-toast' ? ['@/hooks/use-toast'] : [],
      })),
      { specifier: '@/lib/utils', source: 'src/frame/kit/utils.ts', aliases: ['@/lib/cn', '@/utils/cn'] },
    ],
  },
  {
    name: '@radix-ui/react-*',
    purpose: 'unstyled primitives',
    modules: plain('radix-ui', ...RADIX_PRIMITIVES.map(name => `@radix-ui/react-${name}`)),
  },
  { name: '@headlessui/react', purpose: 'unstyled components', modules: plain('@headlessui/react') },
  { name: 'clsx', purpose: 'class names', modules: [{ specifier: 'clsx', aliases: ['classnames', 'clsx/lite'] }] },
  { name: 'tailwind-merge', purpose: 'merging classes', modules: plain('tailwind-merge') },
  { name: 'class-variance-authority', purpose: 'class variants', modules: plain('class-variance-authority') },
  { name: 'partial-json', purpose: 'JSON that is still streaming', modules: plain('partial-json') },
  {
    name: 'date-fns',
    purpose: 'dates',
    modules: [
      { specifier: 'date-fns', members: /^date-fns\/(\w+)$/ },
      { specifier: DATE_LOCALES, source: adapter('locales.ts'), members: /^date-fns\/locale\/([\w-]+)$/ },
    ],
  },
  {
    name: 'dayjs',
    purpose: 'dates',
    modules: plain('dayjs', 'dayjs/locale/zh-cn', ...DAYJS_PLUGINS.map(name => `dayjs/plugin/${name}`)),
  },
  {
    name: 'lodash',
    purpose: 'utilities',
    modules: [{ specifier: 'lodash', aliases: ['lodash-es'], members: /^lodash(?:-es\/|\/|\.)(\w+)$/ }],
  },
  { name: 'd3', purpose: 'scales, shapes and layouts', modules: plain('d3', ...D3_MODULES.map(name => `d3-${name}`)) },
  { name: 'papaparse', purpose: 'CSV', modules: plain('papaparse') },
  {
    name: 'react-markdown',
    purpose: 'Markdown, with remark-gfm, remark-math and rehype-katex',
    modules: [
      { specifier: 'react-markdown', source: adapter('markdown.tsx') },
      ...plain('remark-gfm', 'remark-math'),
      { specifier: 'rehype-katex', styles: [KATEX_STYLES] },
    ],
  },
  {
    name: 'katex',
    purpose: 'formulas, also as react-katex',
    modules: [
      { specifier: 'katex', styles: [KATEX_STYLES], aliases: ['katex/dist/katex', 'katex/dist/katex.min'] },
      { specifier: KATEX_STYLES, aliases: ['katex/dist/katex.css'] },
      { specifier: 'katex/contrib/auto-render', styles: [KATEX_STYLES], aliases: ['katex/dist/contrib/auto-render'] },
      { specifier: 'katex/contrib/mhchem', aliases: ['katex/dist/contrib/mhchem'] },
      { specifier: 'react-katex', styles: [KATEX_STYLES] },
    ],
  },
  {
    name: 'sonner',
    purpose: 'toasts',
    modules: [{ specifier: 'sonner', source: adapter('sonner.tsx') }, ...plain('sonner/dist/styles.css')],
  },
  {
    name: 'react-hook-form',
    purpose: 'forms, with zod and @hookform/resolvers/zod',
    modules: [
      ...plain('react-hook-form', '@hookform/resolvers/zod'),
      { specifier: 'zod', source: adapter('zod.ts'), aliases: ['zod/v4', 'zod/v3'] },
    ],
  },
  {
    name: 'react-router-dom',
    purpose: 'pages within a card',
    modules: [{ specifier: 'react-router-dom', source: adapter('router.tsx'), aliases: ['react-router', 'react-router/dom'] }],
  },
  {
    name: 'zustand',
    purpose: 'stores',
    modules: [
      { specifier: 'zustand', source: adapter('zustand.ts') },
      { specifier: 'zustand/shallow', source: adapter('zustand-shallow.ts') },
      ...plain('zustand/middleware', 'zustand/react/shallow', 'zustand/traditional'),
    ],
  },
  { name: 'uuid', purpose: 'ids', modules: plain('uuid') },
  { name: 'canvas-confetti', purpose: 'confetti', modules: [{ specifier: 'canvas-confetti', source: adapter('confetti.ts') }] },
  { name: 'prop-types', purpose: 'accepted, and checks nothing', modules: plain('prop-types') },
  {
    name: 'react-dom/server',
    purpose: 'elements as markup',
    modules: [
      {
        specifier: 'react-dom/server',
        source: 'node_modules/react-dom/cjs/react-dom-server-legacy.browser.production.js',
        aliases: ['react-dom/server.browser'],
      },
    ],
  },
]

export const LIBRARY_MODULES: readonly LibraryModule[] = LIBRARIES.flatMap(library => library.modules)
