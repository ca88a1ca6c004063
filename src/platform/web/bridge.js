// The functions of bridge.h. They only convert between C and JavaScript: the work is in page/.
mergeInto(LibraryManager.library, {
    // Emscripten's own function for this has another name in each of the two versions that build the engine.
    $toText: function(text) {
        if (text === null) return 0;
        var bytes = new TextEncoder().encode(text + '\0'), start = _malloc(bytes.length);
        HEAPU8.set(bytes, start);
        return start;
    },

    page_run: function() {
        Module.page.run(Module._page_frame);
        throw 'unwind';  // Emscripten's way to leave main without ending it.
    },
    page_end: function(message, failed) { Module.page.end(UTF8ToString(message), failed); },
    page_parameter__deps: ['$toText'],
    page_parameter: function(name) { return toText(Module.page.parameters.get(UTF8ToString(name))); },
    page_take_download: function(name, start) {
        var key = UTF8ToString(name), bytes = Module.page.downloads.get(key);
        if (bytes && start) {
            HEAPU8.set(bytes, start);
            Module.page.downloads.delete(key);
        }
        return bytes ? bytes.length : -1;
    },
    page_add_part: function(index, name, size) { Module.page.parts.add(index, UTF8ToString(name), size); },
    page_want_part: function(index, waits) { return Module.page.parts.want(index, !!waits); },
    page_reject_part: function(index) { Module.page.parts.reject(index); },
    page_languages__deps: ['$toText'],
    page_languages: function() { return toText(navigator.languages.join()); },
    page_set_language: function(code, title) {
        document.documentElement.lang = UTF8ToString(code).replace(/_/g, '-');
        document.title = UTF8ToString(title);
    },
    page_translate: function(english, text) { Module.page.saves.translate(UTF8ToString(english), UTF8ToString(text)); },

    page_now_ms: function() { return performance.now(); },
    page_size: function(size) { HEAP32.set([Module.page.canvas.width, Module.page.canvas.height], size >> 2); },
    page_pixel_ratio: function() { return devicePixelRatio; },
    page_touch_area: function(area, index, box) {
        var found = Module.page.touchScreen.areas[area][index];
        if (found) HEAP32.set(found, box >> 2);
        return !!found;
    },
    page_poll: function(fields) {
        var event = Module.page.devices.events.shift();
        if (event) HEAPF64.set(event, fields >> 3);
        return !!event;
    },
    page_key_character: function(key) { return Module.page.devices.characterOf(key); },
    page_capture_mouse: function(captures) { Module.page.captureMouse(!!captures); },
    page_hide_cursor: function(hides) { Module.page.devices.canvas.style.cursor = hides ? 'none' : ''; },
    page_toggle_full_screen: function() { Module.page.toggleFullScreen(); },

    page_open_gl__deps: ['$GL'],
    page_open_gl: function() {
        if (!Module.page) return false;  // The tools have no page under Node.
        return GL.makeContextCurrent(
            GL.registerContext(Module.page.gl, {majorVersion: 2, enableExtensionsByDefault: 0}));
    },
    page_gl_context: function() { return Module.page.glContext(); },

    page_set_touch_move: function(move) { Module.page.touch.setMove(move); },
    page_add_touch_aim: function(fire) { Module.page.touch.addAim(fire); },
    page_add_touch_button: function(action, text) { Module.page.touch.addButton(action, UTF8ToString(text)); },
    page_label_touch_button: function(index, text) { Module.page.touch.label(index, UTF8ToString(text)); },
    page_set_screen: function(isOpen, hasMenu) { Module.page.setScreen(!!isOpen, !!hasMenu); },
    page_ask_to_turn: function(asks) { Module.page.touchScreen.askToTurn(!!asks); },
    page_take_tab: function() { Module.page.devices.takesTab = true; },
    page_offer_recording: function(start, size) {
        Module.page.offerRecording(
            function() { return HEAPU8.slice(HEAPU32[start >> 2], HEAPU32[start >> 2] + HEAPU32[size >> 2]); });
    },

    page_close_sounds: function() { Module.page.sound.close(); },
    page_add_sound: function(sound, name, start, size) {
        var read = function() { return HEAPU8.buffer.slice(start, start + size); };
        Module.page.sound.add(sound, UTF8ToString(name), read);
    },
    page_open_sounds: function(rate) { Module.page.sound.open(rate); },
    page_play_sound: function(sound, gain, pan, pitch) { Module.page.sound.play(sound, gain, pan, pitch); },
    page_set_music: function(sound, volume) { Module.page.sound.setMusic(sound, volume); },

    page_parse_kept: function(text) { return Module.page.keptJson.parse(UTF8ToString(text)); },
    page_count_kept: function() { return Module.page.keptJson.count(); },
    page_kept_entry__deps: ['$toText'],
    page_kept_entry: function(index, value) {
        var entry = Module.page.keptJson.entries[index];
        HEAPF64[value >> 3] = entry[1];
        return toText(entry[0]);
    },
    page_print_kept__deps: ['$toText'],
    page_print_kept: function(format, count, names, values) {
        var entries = [];
        for (var i = 0; i < count; ++i) {
            entries.push([UTF8ToString(HEAPU32[(names >> 2) + i]), HEAPF64[(values >> 3) + i]]);
        }
        return toText(Module.page.keptJson.print(format, entries));
    },

    page_has_storage: function() { return !!Module.page.storage; },
    page_read__deps: ['$toText'],
    page_read: function(key) { return toText(Module.page.storage.getItem(UTF8ToString(key))); },
    page_write: function(key, text) {
        try {
            Module.page.storage.setItem(UTF8ToString(key), UTF8ToString(text));
            return true;
        } catch (full) {
            return false;
        }
    },
    page_request_save: function() { Module.page.requestSave(); },
    page_is_leaving: function() { return Module.page.isLeaving; },

    page_read_save: function(key, start) {
        var bytes = Module.page.saves.store.files.get(UTF8ToString(key));
        if (bytes && start) HEAPU8.set(bytes, start);
        return bytes ? bytes.length : -1;
    },
    page_write_save: function(
        key, start, size) { Module.page.saves.store.write(UTF8ToString(key), HEAPU8.slice(start, start + size)); },
    page_take_save_failure: function() { return Module.page.saves.store.takeFailure(); },
    page_offer_saves: function(folder, isShown) { Module.page.saves.offer(UTF8ToString(folder), !!isShown); },
    page_take_upload: function() { return Module.page.saves.takeUpload(); },
    page_answer_upload: function(failure) { Module.page.saves.answerUpload(UTF8ToString(failure)); },
});
