// `zustand/shallow` with the default export that it had until version 5.
export { shallow, shallow as default, useShallow } from 'zustand/shallow'
