// zod 4 with zod 3's ways of reading an error and of wording one. zod 4 gives undefined for the first, and ignores the second.
import { z } from 'zod'

export * from 'zod'
export { z as default }

type OlderErrorMap = (issue: object, context: { defaultError: string; data: unknown }) => { message: string } | string | undefined

/** zod 4 keeps the parameters that it does not know in the schema's definition. */
interface OlderParams {
  readonly required_error?: string
  readonly invalid_type_error?: string
  readonly errorMap?: OlderErrorMap
}

// The errors that parsing makes have a prototype that zod does not export.
for (const prototype of [new z.ZodError([]), new z.ZodRealError([])].map(Object.getPrototypeOf)) {
  const getters = {
    errors: (error: z.ZodError) => error.issues,
    formErrors: (error: z.ZodError) => z.flattenError(error),
  }
  for (const [name, read] of Object.entries(getters)) {
    Object.defineProperty(prototype, name, {
      get(this: z.ZodError) {
        return read(this)
      },
    })
  }
}

function callErrorMap(map: OlderErrorMap | undefined, issue: z.core.$ZodRawIssue): ReturnType<OlderErrorMap> {
  const standard = z.config().localeError?.(issue)
  return map?.(issue, { defaultError: (typeof standard === 'string' ? standard : standard?.message) ?? '', data: issue.input })
}

function olderMessage(issue: z.core.$ZodRawIssue): ReturnType<OlderErrorMap> {
  const { inst, schema = inst } = issue as { inst?: z.ZodType; schema?: z.ZodType }
  const params = (schema?._zod.def ?? {}) as OlderParams
  const isWrongKind = issue.code === 'invalid_type' || issue.code === 'invalid_value'
  const message = (issue.input === undefined ? params.required_error : undefined) ?? params.invalid_type_error
  return isWrongKind && message !== undefined ? message : callErrorMap(params.errorMap, issue)
}

// `z.setErrorMap` and `z.config` assign this setting. The card's own map comes after a schema's messages, as it did in zod 3.
let cardsMap: OlderErrorMap | undefined
const customError = (issue: z.core.$ZodRawIssue): ReturnType<OlderErrorMap> =>
  olderMessage(issue) ?? callErrorMap(cardsMap, issue)
Object.defineProperty(z.config(), 'customError', {
  get: () => customError,
  set(map?: OlderErrorMap) {
    if (map !== customError) cardsMap = map
  },
})
