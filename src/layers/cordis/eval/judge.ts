// A plugin that only `dsh-live-ui eval judge` loads. It puts one question, with pictures, to each of several models.
import { appendFileSync, readFileSync } from 'node:fs'
import type { JudgeAnswer, JudgeConfig, Question } from '../../../contract/probe.ts'
import type { CordisContext } from '../context.ts'
import { acceptsImages, savePicture } from '../host/pictures.ts'
import { type Chunk, type Request, say, textsIn, userMessage } from './stream.ts'

interface Models {
  stream(request: { provider: string; model: string; system: string; messages: object[] }): AsyncIterable<Chunk>
}

/** dsh would send a text-only model a placeholder for each picture, and that model would still give a score. So it is refused. */
async function ask(ctx: CordisContext, provider: string, model: string, question: Question | undefined): Promise<string> {
  if (!(await acceptsImages(ctx, { provider, model }))) {
    throw new Error('dsh lists no image input for it. A model needs "image" among its inputModalities')
  }
  if (!question) return ''
  const content: object[] = []
  for (const part of question.parts) {
    content.push('text' in part ? { type: 'text', text: part.text } : await savePicture(ctx, Buffer.from(part.png, 'base64')))
  }
  const request = { provider, model, system: question.system, messages: [userMessage(content)] }
  const chunks: Chunk[] = []
  for await (const chunk of (ctx.get('llm') as Models).stream(request)) chunks.push(chunk)
  const reason = chunks.findLast(chunk => chunk.reason)?.reason
  if (reason?.kind !== 'stop') throw new Error(reason?.failure?.message ?? `its answer ended with ${reason?.kind ?? 'no reason'}`)
  return textsIn(chunks).join('')
}

export const name = 'live-ui-eval-judge'

export function apply(ctx: CordisContext, { log, judges, questionFile }: JudgeConfig): void {
  const question = questionFile === undefined ? undefined : (JSON.parse(readFileSync(questionFile, 'utf8')) as Question)

  async function* askAll(chat: Request): AsyncIterable<object> {
    await Promise.all(
      (judges.length > 0 ? judges : [`${chat.provider}/${chat.model}`]).map(async given => {
        // A model's own name may hold more slashes.
        const [, provider = chat.provider, model = given] = /^([^/]+)\/(.+)$/.exec(given) ?? []
        const judge = `${provider}/${model}`
        const answer: JudgeAnswer = await ask(ctx, provider, model, question).then(
          text => ({ judge, text }),
          (error: Error) => ({ judge, failure: error.message }),
        )
        appendFileSync(log, `${JSON.stringify(answer)}\n`)
      }),
    )
    yield* say('Done.')
  }

  // The headless profile always runs one chat. Its request shows that dsh is up and names the default model, and is never sent.
  ctx.on('llm/stream', (request: Request, next: () => AsyncIterable<Chunk>) => (request.tools ? askAll(request) : next()))
}
