furniture:
  culling:
    interval: 5s
    distance: 2..48
    padding_width: 0.25
    force_culling: false
  default_properties:
    view_range: 2
    display_height: 3
noteblock:
  list:
  -
  - ~
