// A game's kept values, between JSON and a list of [name, number].

class Values {
    entries = [];

    parse(text) {
        try {
            const {format, values} = JSON.parse(text);
            if (!Number.isInteger(format) || format < 0) return -1;
            const numberOf = value => ['number', 'boolean'].includes(typeof value) ? Number(value) : NaN;
            const named = Object.entries(values?.constructor === Object ? values : {damaged: null});
            this.entries = named.map(([name, value]) => [name, numberOf(value)]);
            return format;
        } catch (notJson) {
            return -1;
        }
    }

    print(format) { return JSON.stringify({format, values: Object.fromEntries(this.entries.splice(0))}); }
}
