#include <bestiary/threads.h>
