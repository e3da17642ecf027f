// The skill: judgement, layout and recipes, which the model loads once it has decided to build.
import { CANVAS_FOLDER, MODULE_EXTENSIONS, workspacePath } from '../../contract/canvas.ts'
import { COLOURS } from '../../contract/colours.ts'
import { CARD_LANGUAGE } from '../../markdown/fences.ts'
import { KIT_COMPONENTS, LIBRARIES } from '../../contract/libraries.ts'
import { LIMITS } from '../../contract/limits.ts'
import type { Skill } from '../../services/host/Skills.ts'
import { CANVAS, CHART, COMPARISON, STEPPER } from './examples/plain.ts'
import { capabilityRecipes } from './recipes.ts'
import { bullets, code, fence, hasCanvases, paragraphs, SKILL_NAME, type Situation } from './situation.ts'

/** The catalogue shows only this, so it lists the triggers. */
const DESCRIPTION =
  'How to build a live card or canvas. Load it first when an answer has a number to adjust, more than two things to compare, ' +
  'steps or an algorithm to walk through, an expression to decode (cron, regex, glob, chmod), a plan over time, a running total, ' +
  'a chart, open-ended suggestions, files or history to browse, or would be a table; when a request is vague; and for any small app or game.'

const JUDGEMENT = paragraphs(
  '## Decide what it is for',
  bullets(
    "The card is the answer. It opens on the reader's own numbers with the result already showing, never on an empty form.",
    'Find the one thing that they will want to change or step through, and make that the control. Leave out what they did not ask about.',
    'Compute every figure in code. Never type in a result, and never invent data: if an example needs some, label it as a sample.',
    'Every state shows something: loading, empty, failed, and input that is half typed. Keep a number field as text, and convert it where you use it.',
  ),
)

const STREAMING = paragraphs(
  '## Order the source for a reader who is watching',
  `Each card is one module in a four-backtick ${code(CARD_LANGUAGE)} fence, never \`tsx\`. It is on screen, and takes clicks, from its first JSX.`,
  bullets(
    'Imports, then the root as `export default function`, with its state and its controls.',
    'A component that is not written yet draws nothing until it arrives. A function or constant that is not written yet holds back whatever calls it. So do the heavy work in later components, and put large data last.',
    'Declare components at the top level, never inside another, or they lose their state on each render.',
    'In JSX text, put a regex, a glob or anything with braces or `<` in a string: `{"a{2,}"}`.',
    `Every timer and listener has a cleanup. A loop that runs for ${LIMITS.loopMs / 1000} s is stopped.`,
  ),
)

const LAYOUT = paragraphs(
  '## Fit the chat',
  bullets(
    'Write for 320 px, and widen with container breakpoints: `grid gap-3 @[30rem]:grid-cols-2`. `sm:` and `md:` are not for cards. Rows of controls get `flex-wrap`, and a flex or grid child that holds long text gets `min-w-0`.',
    'Stay under about 500 px tall. Text is 14 px already; `text-xs` is for notes, and one large figure is enough. Put the rest behind tabs or steps, or in `max-h-72 overflow-auto` with `tabIndex={0}`.',
    'Use no `vh` or `vw`, no `h-screen` and no `fixed`: the card is as tall as its content.',
    'One border around the card is enough. All grounds are white in the light theme, so a box inside needs `border border-line-2` or `bg-sunken`. No `bg-page` wrapper, gradients or shadows.',
    'Weights are `font-normal` and `font-medium`. Figures that change are `tabular-nums`. An icon or emoji appears only where it carries meaning.',
  ),
)

const ACCESS = paragraphs(
  '## Make it work for everyone',
  bullets(
    'What is clicked is a `<button>`, and one with only an icon has `aria-label`. A toggle has `aria-pressed`. Each field is inside a `<label>`.',
    'Leave the focus ring alone. Listen for keys on the focused element, and give a game buttons too.',
    'A result that changes is `aria-live="polite"`. Colour is never the only sign.',
    'Movement has `motion-reduce:transition-none` or `motion-reduce:animate-none`, or sits in `<MotionConfig reducedMotion="user">`. Nothing plays until the reader starts it.',
  ),
)

function colours(): string {
  const byUse = new Map<string, string[]>()
  for (const [name, { use }] of Object.entries(COLOURS)) byUse.set(use, [...(byUse.get(use) ?? []), code(name)])
  return paragraphs(
    '## Colours',
    'Use these for all chrome, as classes (`bg-sunken`, `border-line-2`, `fill-chart-1`) or as variables (`var(--color-muted)`). `bg-white` and `text-gray-700` do not follow the theme.',
    `${Array.from(byUse, ([use, names]) => `${names.join(' ')}: ${use}`).join('. ')}.`,
  )
}

const libraries = ({ settings }: Situation): string =>
  paragraphs(
    '## Libraries',
    'Use these instead of drawing a chart, tabs or a dialog by hand. They are built in, and load at once:',
    `${LIBRARIES.map(({ name, purpose }) => `${code(name)} (${purpose})`).join(', ')}.`,
    `The kit looks like the rest of the chat and is accessible already. Import from \`@/components/ui/<name>\`: ${KIT_COMPONENTS.join(', ')}.`,
    settings.cdn === 'off'
      ? 'No other package can be imported.'
      : 'Any other npm package that runs in a browser can be imported by name. It is downloaded first, which is slower and can fail.',
    settings.network.length > 0 && `\`fetch\` and images work for these origins only: ${settings.network.join(', ')}.`,
  )

const RECIPES = paragraphs(
  '## Recipes',
  'A chart. Its parent has a height, and its colours are variables:',
  fence(CHART),
  'A walk-through. Work out all the steps as data, and keep only the position in state:',
  fence(STEPPER),
  'A comparison. Show one aspect at a time, since a wide table does not fit:',
  fence(COMPARISON),
)

const CANVASES = paragraphs(
  '## Canvases',
  `A canvas is a card in a file under ${code(`${CANVAS_FOLDER}/`)}, shown in a panel beside the chat and kept with the workspace. Make one only when the reader wants something to keep.`,
  bullets(
    'Writing or editing the file opens it, and it appears while you write. A root with `h-full` fills the panel, which can be 320 px wide; it needs its own padding.',
    `Large data and bigger parts go in its own folder, named after its id (${MODULE_EXTENSIONS.join(' ')}). Nothing outside that folder can be imported. Write those modules first, and the entry last.`,
    'Change it with small edits, and keep the names of components and state variables: the reader then keeps their state. Read the file first, since they can edit it too.',
    'Data that both you and the reader change belongs in a JSON file in the workspace, which the canvas reads and writes.',
    "The result of each write or edit lists the checker's findings, and what went wrong in its first render. Mend those before you reply.",
  ),
  ...Object.entries(CANVAS).map(([file, source]) => `The file ${code(workspacePath(file))}:\n${fence(source, 'ts')}`),
)

const LOOKING = paragraphs(
  '## Look at it',
  'If you have the tool `inspect_card`, try a canvas with it before you reply: use its main controls once, and look at `width: 320`. A card in your reply exists only once that reply has ended, so look at it when the reader reports a fault. A copy cannot write, run a command or ask the model, so those calls wait there.',
)

const REPAIR = paragraphs(
  '## When a card breaks',
  'You may get an automatic notice with the line and the cause. Mend the cause, and look for the same slip elsewhere in the card. Mend an inline card with a `ui4a/patch` fence under the id that the notice gives, and keep the names of its state variables, so that the reader keeps their values. A patch that failed changed nothing: send all of its blocks again.',
)

export const skillFor = (situation: Situation): Skill => ({
  name: SKILL_NAME,
  description: DESCRIPTION,
  content: paragraphs(
    '# Building cards',
    JUDGEMENT,
    STREAMING,
    LAYOUT,
    ACCESS,
    colours(),
    libraries(situation),
    RECIPES,
    capabilityRecipes(situation),
    hasCanvases(situation) && CANVASES,
    situation.settings.modelTools && LOOKING,
    situation.settings.repairRounds > 0 && REPAIR,
  ),
})
