// Runs in the page before its own scripts. It lets a check give each frame, and read the console and the speakers.

window.probe = { lines: [], waiting: [], time: 0, analysers: [] };
{
    const { probe } = window;

    for (const level of ["log", "warn", "error"]) {
        console[level] = (...words) => probe.lines.push(words.join(" "));
    }

    window.requestAnimationFrame = (frame) => probe.waiting.push(frame);
    probe.step = (count, milliseconds) => {
        for (let done = 0; done < count; ++done) {
            probe.time += milliseconds;
            probe.waiting.splice(0).forEach((frame) => frame(probe.time));
        }
    };

    const { connect } = AudioNode.prototype;
    AudioNode.prototype.connect = function (target, ...rest) {
        if (target instanceof AudioDestinationNode) {
            probe.analysers.push(connect.call(this, this.context.createAnalyser()));
        }
        return connect.call(this, target, ...rest);
    };
    probe.loudness = () => Math.max(0, ...probe.analysers.map((analyser) => {
        const samples = new Float32Array(analyser.fftSize);
        analyser.getFloatTimeDomainData(samples);
        return Math.max(...samples);
    }));
}
