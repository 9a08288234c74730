version: 3
items:
  tall: {Mechanics: {furniture: {properties: {display_height: 4}}}}
  throne: {templates: [chair, tall], Mechanics: {furniture: {properties: {cullable: not_set}}}}
  sword: {material: STICK}
