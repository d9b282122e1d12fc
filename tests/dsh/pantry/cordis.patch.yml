- insert:
    - id: pantry
      name: dsh-pantry
      disabled: !!js process.platform === 'aix'
