// The script of the dev page: the production card host, fed from a file that is being edited.
import { type Call, UNAVAILABLE } from '../../contract/call.ts'
import { type DevState, WatchFile } from '../../contract/calls/dev.ts'
import { canvasFile } from '../../contract/canvas.ts'
import { asFailure, failed } from '../../contract/errors.ts'
import { createStore } from '../../utils/store.ts'
import { type CardHost, createCardHost } from '../../engine/cards/host.ts'
import { keepWatching } from '../../engine/transport/keepWatching.ts'
import ui from '../../client/ui/ui.css'
import { answering, inBrowser, stateAnswers } from '../answers.ts'
import { pageTheme, systemScheme } from '../page.ts'
import { CHAT, server } from '../served.ts'
import css from './dev.css'
import { button, choice, element } from './dom.ts'
import { createReplay } from './replay.ts'
import { createView, type View } from './view.ts'
import { LANGUAGE, words } from './words.ts'

const main = document.querySelector('main')!
const problem = element('p', { role: 'alert', className: 'problem' })
const sent = element('p', { role: 'status', className: 'lui-quiet' })
const width = createStore('720px')
const scheme = createStore(systemScheme().get())
const theme = pageTheme(scheme)
const views: View[] = []
const replay = createReplay(views)
let host: CardHost | undefined

const explained: Call = (spec, input, options) =>
  server(spec, input, options).catch((error: unknown) => {
    if (asFailure(error).code !== UNAVAILABLE) throw error
    const [module, name = ''] = spec.name.split('.')
    throw failed(UNAVAILABLE, module === '$dsh/fs' ? `${words.noHost(name)} ${words.noFiles}` : words.noHost(name))
  })

function startHost(path: string): CardHost {
  const call = answering(stateAnswers(inBrowser(path)), explained)
  const sendMessage = async (_: string, text: string): Promise<void> => sent.replaceChildren(`${words.sent} ${text}`)
  return createCardHost({ call, theme, language: createStore(LANGUAGE), sendMessage }, new AbortController().signal)
}

/** While the file cannot be read, the cards stay as they were. */
function show({ path, cards, problem: trouble }: DevState): void {
  problem.textContent = trouble ?? ''
  if (trouble) return
  host ??= startHost(path)
  document.title = `${cards[0]!.name} · dsh-live-ui`
  for (const view of views.splice(cards.length)) view.remove()
  for (const [index, saved] of cards.entries()) {
    if (views[index]) views[index].update(saved)
    else
      views.push(createView(host.card({ id: `${path}#${index}`, chat: CHAT, canvas: canvasFile(saved.entry)?.id }), saved, main))
  }
  replay.end()
}

const applyWidth = (): void => main.style.setProperty('--width', width.get())
width.subscribe(applyWidth)
applyWidth()

const widths = [...['320', '440', '720'].map(pixels => [`${pixels}px`, pixels] as const), ['100%', words.full] as const]
const schemes = (['light', 'dark'] as const).map(name => [name, words[name]] as const)
const reset = button(words.reset, () => views.forEach(({ card }) => card.reset()))
document.documentElement.lang = LANGUAGE
document.head.append(element('style', {}, ui + css))
main.before(
  element('header', {}, choice(words.width, widths, width), choice(words.theme, schemes, scheme), replay.controls, reset),
  problem,
  sent,
)
keepWatching(server, WatchFile, {}, { onPiece: show, onFailure: () => problem.replaceChildren(words.gone) })
