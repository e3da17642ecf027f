// The worker that compiles cards and generates their CSS, off the page's thread. It reads model-written code and never runs it.
import { createCompiler } from '../../compiler/index.ts'
import { createStyles } from '../styles/index.ts'
import type { Jobs, Reply, Request } from './protocol.ts'

const styles = createStyles()
const frames = new Map<number, Jobs>()

/** What `text` adds to `before`, from the start of the word that was cut. All of it, if it is no continuation. */
function addedText(before: string, text: string): string {
  if (!text.startsWith(before)) return text
  let from = before.length
  while (from > 0 && !/\s/.test(text[from - 1]!)) from--
  return text.slice(from)
}

function createJobs(): Jobs {
  const compiler = createCompiler()
  const sheet = styles.then(engine => engine.sheet())
  let styled: Readonly<Record<string, string>> = {}
  return {
    async build(source) {
      const built = compiler.update(source)
      if (!built.program) return built
      const added = Object.entries(source.files).map(([path, text]) => addedText(styled[path] ?? '', text))
      styled = source.files
      return { ...built, styles: await (await sheet).add(added.join('\n')) }
    },
    style: async classes => (await sheet).add(classes),
    locate: async generated => compiler.locate(generated),
    locateElement: async sites => sites.map(compiler.locateElement).find(Boolean),
  }
}

const reply = (message: Reply): void => postMessage(message)

addEventListener('message', ({ data: request }: MessageEvent<Request>) => {
  if (request.job === 'close') return void frames.delete(request.frame)
  const jobs = frames.get(request.frame) ?? createJobs()
  frames.set(request.frame, jobs)
  jobs[request.job](request.input as never).then(
    output => reply({ id: request.id, output }),
    (error: unknown) => reply({ id: request.id, error: String(error) }),
  )
})
