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

/** Rejects if the host does not know the model's provider. */
export async function acceptsImages(ctx: CordisContext, { provider, model }: ModelChoice): Promise<boolean> {
  const models = ctx.get('llm') as Models | undefined
  if (!models || !ctx.get('attachments')) return false
  return (await models.resolveModelInfo(provider, model)).inputModalities?.includes('image') === true
}

/** False when in doubt: an image in the log of a model that takes none fails that request and every later one. */
export async function takesPictures(ctx: CordisContext, agent: ModelUser): Promise<boolean> {
  const { provider, model } = agent.session.requestHeader()?.config ?? agent.options ?? {}
  return provider && model ? acceptsImages(ctx, { provider, model }).catch(() => false) : false
}

/** Stores a PNG, and returns the block that carries it. Rejects if the host refuses it. */
export async function savePicture(ctx: CordisContext, png: Uint8Array): Promise<ImageBlock> {
  const saved = await (ctx.get('attachments') as Attachments).saveImage({ data: png, mediaType: 'image/png', name: 'card.png' })
  // The host rejects a whole result for one `undefined` in it.
  return { type: 'image', attachment: JSON.parse(JSON.stringify(saved)) as object }
}

/** The block that carries a PNG, or a line that says why the host refused it. */
export const pictureBlock = (ctx: CordisContext, png: Uint8Array): Promise<ImageBlock | { type: 'text'; text: string }> =>
  savePicture(ctx, png).catch((error: Error) => ({ type: 'text', text: `\nThe picture could not be attached: ${error.message}` }))
