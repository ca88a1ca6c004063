bestiary_layer(history
    USES sim
    INTERFACE recording/renumbering.h rehearsal.h
    HEADERS recording.h save.h tools/timeline.h
    LINKS fmt::fmt)
