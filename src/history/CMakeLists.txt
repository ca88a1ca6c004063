bestiary_layer(history
    USES sim
    INTERFACE recording/page_recording.h recording/renumbering.h determinism_check.h save/slots.h
    HEADERS recording.h save.h tools/timeline.h
    LINKS fmt::fmt)
