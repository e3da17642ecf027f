// zustand with version 4's store. Version 5 ignores a second argument such as `shallow`, and renders without end if a selector
// makes a new object.
import { createWithEqualityFn } from 'zustand/traditional'

export { createStore } from 'zustand'
export { useStoreWithEqualityFn as useStore } from 'zustand/traditional'
export { createWithEqualityFn as create, createWithEqualityFn as default }
