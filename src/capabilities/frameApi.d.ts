// The module that the frame gives to capability modules. See `FRAME_API`.
// oxlint-disable typescript/consistent-type-imports -- an ambient module cannot import a relative path in any other way
declare module 'dsh-live-ui:frame' {
  type FrameApi = import('../contract/provided.ts').FrameApi
  export const call: FrameApi['call']
  export const stream: FrameApi['stream']
  export const usePersistedState: FrameApi['usePersistedState']
}
