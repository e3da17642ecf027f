// One file from the web: retried, timed, bounded, and redirected only where its rules allow.
import * as HttpClient from '@effect/platform/HttpClient'
import type { HttpClientError } from '@effect/platform/HttpClientError'
import type { HttpClientResponse } from '@effect/platform/HttpClientResponse'
import * as Effect from 'effect/Effect'
import * as RcMap from 'effect/RcMap'
import * as Schedule from 'effect/Schedule'
import type * as Scope from 'effect/Scope'
import * as Stream from 'effect/Stream'
import { LIMITS, megabytes } from '../../contract/limits.ts'
import { PackageError, problem } from './errors.ts'

export interface Downloaded {
  /** After redirects. */
  readonly url: string
  /** The media type, with no parameters. */
  readonly type: string
  readonly bytes: Buffer
}

/** Those who ask for one URL while a Scope of theirs is open share one request. It stops when the last of them leaves. */
export type Download = (url: string) => Effect.Effect<Downloaded, PackageError, Scope.Scope>

export interface DownloadRules {
  /** What errors call the server. */
  readonly server: string
  readonly mostBytes: number
  /** Where a redirect that must not be followed leads, in words. Undefined for one that may be. */
  readonly refuseRedirect: (from: URL, to: URL | null) => string | undefined
}

const CDN_RULES: DownloadRules = {
  server: 'the CDN',
  mostBytes: LIMITS.packageFileBytes,
  refuseRedirect: (from, to) => (to?.origin === from.origin ? undefined : `another origin, ${to?.origin}`),
}

const RETRIES = 3
const BACKOFF = Schedule.intersect(Schedule.exponential('500 millis'), Schedule.recurs(RETRIES))
const MOST_REDIRECTS = 5
const REDIRECT_STATUSES = [301, 302, 303, 307, 308]
const LONGEST_EXPLANATION = 200

const isPassing = (error: PackageError): boolean => error.code === 'PACKAGE_UNREACHABLE'

/** esm.sh answers 500 both for a package that it cannot build and for troubles of its own. This is how it words the first. */
const BUILD_ERROR = /^(?:esbuild: |cjsModuleLexer|could not resolve |build panic|\w+ version must be )/

const silence = (url: URL, ms: number) => (): PackageError =>
  new PackageError({
    code: 'PACKAGE_UNREACHABLE',
    reason: `${url.origin} timed out, with nothing sent for ${ms / 1000} s`,
    isTimeout: true,
  })

/** A timeout has kept the reader waiting long already, so the second one is final. */
function retried<A>(request: Effect.Effect<A, PackageError>): Effect.Effect<A, PackageError> {
  let attempts = 0
  let timeouts = 0
  const explain = ({ code, reason }: PackageError): PackageError =>
    problem(code, `${reason}, after ${attempts - 1} ${attempts === 2 ? 'retry' : 'retries'}`)
  return Effect.sync(() => attempts++).pipe(
    Effect.zipRight(request),
    Effect.retry({ while: error => isPassing(error) && !(error.isTimeout && ++timeouts > 1), schedule: BACKOFF }),
    Effect.mapError(error => (isPassing(error) ? explain(error) : error)),
  )
}

function broken(url: URL, error: HttpClientError): PackageError {
  let cause: unknown = error
  while (cause instanceof Error && cause.cause !== undefined) cause = cause.cause
  const { message, code } = cause as NodeJS.ErrnoException
  return problem('PACKAGE_UNREACHABLE', `${url.origin} could not be reached (${message || code})`)
}

function readBody(url: URL, response: HttpClientResponse, mostBytes: number): Effect.Effect<Buffer, PackageError> {
  const tooLarge = problem('PACKAGE_TOO_LARGE', `${url.pathname} is larger than the limit of ${megabytes(mostBytes)}`)
  if (Number(response.headers['content-length']) > mostBytes) return Effect.fail(tooLarge)
  const chunks: Uint8Array[] = []
  let size = 0
  return response.stream.pipe(
    Stream.catchAll(error => (error.reason === 'EmptyBody' ? Stream.empty : Stream.fail(broken(url, error)))),
    Stream.timeoutFail(silence(url, LIMITS.packageSilenceMs), LIMITS.packageSilenceMs),
    Stream.runForEach(chunk => {
      chunks.push(chunk)
      size += chunk.length
      return size > mostBytes ? Effect.fail(tooLarge) : Effect.void
    }),
    Effect.map(() => Buffer.concat(chunks)),
  )
}

/** esm.sh says why in plain text. A proxy's error page says nothing of use. */
function refusal(url: URL, status: number, { type, bytes }: Downloaded): PackageError {
  const said = type === 'text/html' ? '' : bytes.toString('utf8', 0, LONGEST_EXPLANATION).replace(/\s+/g, ' ').trim()
  const reason = `${url.origin} answered ${status} for ${url.pathname}${said && ` (${said})`}`
  if (status === 404 || status === 410) return problem('PACKAGE_NOT_FOUND', `it was not found: ${reason}`)
  if (status === 500 && BUILD_ERROR.test(said))
    return problem('PACKAGE_BUILD_FAILED', `the CDN cannot build ${url.pathname} (${said}). Use another package or version`)
  return problem(status === 408 || status === 429 || status >= 500 ? 'PACKAGE_UNREACHABLE' : 'PACKAGE_REFUSED', reason)
}

/** The client must leave redirects to its caller. */
export const downloadBy = (rules: DownloadRules): Effect.Effect<Download, never, HttpClient.HttpClient | Scope.Scope> =>
  Effect.gen(function* () {
    const client = (yield* HttpClient.HttpClient).pipe(HttpClient.withTracerPropagation(false), HttpClient.withScope)

    const attempt = (url: URL, redirects: number): Effect.Effect<Downloaded, PackageError> =>
      Effect.gen(function* () {
        const response = yield* client.get(url.href).pipe(
          Effect.mapError(error => broken(url, error)),
          Effect.timeoutFail({ duration: LIMITS.packageAnswerMs, onTimeout: silence(url, LIMITS.packageAnswerMs) }),
        )
        const { status, headers } = response
        if (REDIRECT_STATUSES.includes(status)) {
          const next = URL.parse(headers.location ?? '', url)
          const refused = rules.refuseRedirect(url, next)
          if (!next || refused)
            return yield* problem('PACKAGE_REFUSED', `${rules.server} redirected to ${refused}, which is not followed`)
          if (redirects === MOST_REDIRECTS)
            return yield* problem('PACKAGE_REFUSED', `${rules.server} redirected more than ${MOST_REDIRECTS} times`)
          return yield* attempt(next, redirects + 1)
        }
        const type = (headers['content-type'] ?? '').replace(/;.*/, '').trim().toLowerCase()
        const file = { url: url.href, type, bytes: yield* readBody(url, response, rules.mostBytes) }
        return status === 200 ? file : yield* refusal(url, status, file)
      }).pipe(Effect.scoped)

    const downloads = yield* RcMap.make({ lookup: (url: string) => retried(attempt(new URL(url), 0)) })
    return url => RcMap.get(downloads, url)
  })

export const makeDownload: ReturnType<typeof downloadBy> = downloadBy(CDN_RULES)
