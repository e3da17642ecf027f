// Audio worklets. A card makes the module as a blob, which a worklet in a frame with no origin may not fetch. A data URL it may.

export function allowWorklets(): void {
  // A page served over plain http has none.
  if (!window.Worklet) return
  const { addModule } = Worklet.prototype
  Worklet.prototype.addModule = async function (url, options) {
    if (!String(url).startsWith('blob:')) return addModule.call(this, url, options)
    const code = await (await fetch(url)).text()
    return addModule.call(this, `data:text/javascript;charset=utf-8,${encodeURIComponent(code)}`, options)
  }
}
