// Saves a file through the browser's downloads.

/** The browser reads the file some time after the click. */
const KEEP_MS = 60_000

export function download(name: string, content: Blob): void {
  const href = URL.createObjectURL(content)
  Object.assign(document.createElement('a'), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS)
}
