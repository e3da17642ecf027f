// ZIP files as other programs make them, and an https server on loopback to fetch them from.
import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import type { RequestListener } from 'node:http'
import { createServer } from 'node:https'
import type { AddressInfo } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { crc32, deflateRawSync } from 'node:zlib'
import { onTestFinished } from 'vitest'

export interface RawEntry {
  /** Text is written as UTF-8. Neither form sets the flag that says so, as macOS and Windows do not. */
  readonly name: string | Buffer
  readonly data?: string | Buffer
  readonly unixMode?: number
  readonly flags?: number
  /** The unpacked size that the ZIP claims. */
  readonly size?: number
  readonly crc?: number
}

const numbers = (width: number, ...values: number[]) =>
  Buffer.concat(
    values.map(value => {
      const bytes = Buffer.alloc(width)
      bytes.writeUIntLE(value, 0, width)
      return bytes
    }),
  )

/** Written by hand, so that the reader is tested on bytes that its own library did not make, and would not. */
export function rawZip(entries: readonly RawEntry[]) {
  const records: Buffer[] = []
  const directory: Buffer[] = []
  let offset = 0
  for (const { name: given, data: content = '', unixMode = 0, flags = 0, size, crc } of entries) {
    const [name, data] = [Buffer.from(given), Buffer.from(content)]
    const packed = deflateRawSync(data)
    const sizes = numbers(4, crc ?? crc32(data), packed.length, size ?? data.length)
    const header = Buffer.concat([numbers(2, 20, flags, 8, 0, 0x5021), sizes, numbers(2, name.length, 0)])
    records.push(Buffer.concat([numbers(4, 0x04034b50), header, name, packed]))
    const madeBy = numbers(2, unixMode ? 0x0314 : 20)
    directory.push(numbers(4, 0x02014b50), madeBy, header, numbers(2, 0, 0, 0), numbers(4, unixMode * 0x10000, offset), name)
    offset += records.at(-1)!.length
  }
  const listed = Buffer.concat(directory)
  const counts = numbers(2, 0, 0, entries.length, entries.length)
  return Buffer.concat([...records, listed, numbers(4, 0x06054b50), counts, numbers(4, listed.length, offset), numbers(2, 0)])
}

/** The entries of a shared canvas with these files. */
export const canvasEntries = (id: string, files: Record<string, string>): { name: string; data: string }[] => [
  { name: 'canvas.json', data: JSON.stringify({ format: 'dsh-live-ui/canvas', version: 1, id, files: Object.keys(files) }) },
  ...Object.entries(files).map(([name, data]) => ({ name, data })),
]

/** A process trusts it if `NODE_EXTRA_CA_CERTS` names `certificate`. It stops when the test ends. */
export async function httpsServer(listener: RequestListener) {
  const folder = mkdtempSync(join(tmpdir(), 'live-ui-https-'))
  const [key, certificate] = [join(folder, 'key.pem'), join(folder, 'certificate.pem')]
  const request = 'req -x509 -nodes -days 1 -newkey rsa:2048 -subj /CN=test -addext subjectAltName=IP:127.0.0.1'
  execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', certificate], { stdio: 'pipe' })
  const server = createServer({ key: readFileSync(key), cert: readFileSync(certificate) }, listener)
  await new Promise<void>(resolve => server.listen(0, '127.0.0.1', resolve))
  onTestFinished(() => {
    server.close().closeAllConnections()
    rmSync(folder, { recursive: true })
  })
  return { origin: `https://127.0.0.1:${(server.address() as AddressInfo).port}`, certificate }
}
