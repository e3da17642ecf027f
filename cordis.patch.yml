- insert:
    - id: live-ui
      name: dsh-live-ui
