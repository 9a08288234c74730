base: &base
  Pack: { model: chair }
stool:
  <<: *base
  Mechanics:
    furniture:
      properties: { scale: "1,2,1", translation: "0,0.5,0", display_transform: FIXED, cullable: true }
      hitbox:
        barriers: ["0..1,0,0"]
        interactions: ["origin 1,2"]
        shulkers: ["0,0,0 1 1.5 up"]
        ghasts: ["0,1,0 0.25"]
