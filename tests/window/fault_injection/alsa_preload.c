// An LD_PRELOAD library that injects ALSA failures, and logs the result of each call.
#include "control.h"

int snd_pcm_open(void **pcm, const char *name, int stream, int mode) {
    __typeof__(snd_pcm_open) *real = dlsym(RTLD_NEXT, __func__);
    int result = get_injected_error(__func__) ?: real(pcm, name, stream, mode);
    log_call(__func__, result);
    return result;
}

long snd_pcm_writei(void *pcm, const void *buffer, unsigned long frame_count) {
    __typeof__(snd_pcm_writei) *real = dlsym(RTLD_NEXT, __func__);
    // ALSA's null device never blocks.
    usleep(20000);
    long result = get_injected_error(__func__) ?: real(pcm, buffer, frame_count);
    log_call(__func__, result);
    return result;
}
