// What React's modules export. Listed, so that the node half need not load React; a test compares it with the real ones.
import type { REACT_MODULES } from '../contract/provided.ts'

const names = (text: string): string[] => text.trim().split(/\s+/)

export const REACT_EXPORTS: Readonly<Record<(typeof REACT_MODULES)[number], readonly string[]>> = {
  react: names(`
    Activity Children Component Fragment Profiler PureComponent StrictMode Suspense ViewTransition addTransitionType cache
    cacheSignal cloneElement createContext createElement createRef forwardRef isValidElement lazy memo startTransition
    unstable_useCacheRefresh use useActionState useCallback useContext useDebugValue useDeferredValue useEffect useEffectEvent
    useId useImperativeHandle useInsertionEffect useLayoutEffect useMemo useOptimistic useReducer useRef useState
    useSyncExternalStore useTransition version`),
  'react/jsx-runtime': names(`
    Fragment jsx jsxs`),
  'react-dom': names(`
    browser createPortal flushSync preconnect prefetchDNS preinit preinitModule preload preloadModule requestFormReset
    unstable_batchedUpdates useFormState useFormStatus version`),
  'react-dom/client': names(`
    createRoot hydrateRoot version`),
}
