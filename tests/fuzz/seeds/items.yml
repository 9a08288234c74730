chair:
  Mechanics:
    furniture:
      hitbox:
        barriers:
        - 0,0,0
      properties:
        cullable: true
        display_height: 1.5
