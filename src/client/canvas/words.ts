// What the canvas panel says.
import { READ_ONLY, STALE_SAVE } from '../../contract/calls/canvas.ts'
import type { Failure } from '../../contract/errors.ts'
import { defineWords, language } from '../ui/words.ts'

const TITLES = { en: 'Canvas', zh: '画布' }

export const tabTitle = (): string => TITLES[language.get()]

export const useWords = defineWords({
  en: {
    canvas: TITLES.en,
    canvases: 'Canvases',
    all: 'All canvases',
    close: 'Close canvas',
    full: 'Full screen',
    exitFull: 'Exit full screen',
    resize: 'Resize canvas',
    saveAs: 'Save as canvas',
    missing: 'This canvas is not on disk. It was deleted, or its write did not land.',
    broken: 'The panel failed. Close it and open it again.',
    preview: 'Preview',
    hidePreview: 'Back to my canvas',
    previewOnly: 'A preview of the new version. What you do in it is not kept.',
    unsavedSource: 'The source has unsaved changes.',
    stale: 'Not saved: the file has changed on disk. Copy what you want to keep, then choose Discard to load it.',
    readOnly: 'Not saved: this chat is read-only.',
    versions: 'Versions',
    version: (number: number, newest: number) => `Version ${number} of ${newest}`,
    current: 'current',
    older: 'Previous version',
    newer: 'Next version',
    restore: 'Restore',
    changes: 'Changes in this version',
    noVersions: 'No versions yet.',
  },
  zh: {
    canvas: TITLES.zh,
    canvases: '画布列表',
    all: '全部画布',
    close: '关闭画布',
    full: '全屏',
    exitFull: '退出全屏',
    resize: '调整画布宽度',
    saveAs: '存为画布',
    missing: '磁盘上没有这个画布：它已被删除，或写入没有完成。',
    broken: '面板出错了，请关闭后重新打开。',
    preview: '预览',
    hidePreview: '返回我的画布',
    previewOnly: '这是新版本的预览，在其中的操作不会保留。',
    unsavedSource: '源码有未保存的更改。',
    stale: '未保存：磁盘上的文件已被修改。请先复制要保留的内容，再点“放弃更改”载入新文件。',
    readOnly: '未保存：当前对话是只读的。',
    versions: '版本',
    version: (number, newest) => `版本 ${number} / ${newest}`,
    current: '当前',
    older: '上一个版本',
    newer: '下一个版本',
    restore: '恢复',
    changes: '此版本的更改',
    noVersions: '还没有版本。',
  },
})

/** Words a failed write. The two that a reader will meet are in their language; any other is the host's own message. */
export function useExplain(): (error: unknown) => string {
  const words = useWords()
  return error => {
    const { code, message } = error as Failure
    return { [STALE_SAVE]: words.stale, [READ_ONLY]: words.readOnly }[code] ?? message
  }
}
