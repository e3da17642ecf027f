// Pictures for a model. The host stores each as an attachment, and the chat's log holds a reference to it.
import type { ModelChoice } from '../../../services/host/Sessions.ts'
import type { CordisContext } from '../context.ts'

export interface ModelUser {
  readonly options?: Partial<ModelChoice>
  readonly session: { requestHeader(): { readonly config: ModelChoice } | undefined }
}

export interface ImageBlock {
  readonly type: 'image'
  readonly attachment: object
}

interface Attachments {
  saveImage(image: { data: Uint8Array; mediaType: string; name: string }): Promise<object>
}

interface Models {
  resolveModelInfo(provider: string, model: string): Promise<{ readonly inputModalities?: readonly string[] }>
}

/** False when in doubt: an image in the log of a model that takes none fails that request and every later one. */
export async function takesPictures(ctx: CordisContext, agent: ModelUser): Promise<boolean> {
  const { provider, model } = agent.session.requestHeader()?.config ?? agent.options ?? {}
  const models = ctx.get('llm') as Models | undefined
  if (!provider || !model || !models || !ctx.get('attachments')) return false
  const info = await models.resolveModelInfo(provider, model).catch(() => undefined)
  return info?.inputModalities?.includes('image') === true
}

/** The block that carries a PNG, or a line that says why the host refused it. */
export async function pictureBlock(ctx: CordisContext, png: Uint8Array): Promise<ImageBlock | { type: 'text'; text: string }> {
  try {
    const saved = await (ctx.get('attachments') as Attachments).saveImage({ data: png, mediaType: 'image/png', name: 'card.png' })
    // The host rejects a whole result for one `undefined` in it.
    return { type: 'image', attachment: JSON.parse(JSON.stringify(saved)) as object }
  } catch (error) {
    return { type: 'text', text: `\nThe picture could not be attached: ${(error as Error).message}` }
  }
}
