// Chooses the project to open.
import {type Engine, valueOf} from '../engine/engine';
import {download} from '../files';
import {Project} from '../project/project';

export async function chooseProject(engine: Engine): Promise<Project> {
    const query = new URLSearchParams(location.hash.slice(1)), sample = query.get('sample');
    const zip = await download(sample ? `samples/${sample}.zip` : `templates/${query.get('template') ?? 'top'}.zip`);
    return engine.withScratch(scratch => {
        engine.write(scratch, new Map([['start.zip', zip]]));
        valueOf(engine.ask(sample ? 'unzip' : 'new', {zip: `${scratch}/start.zip`, folder: `${scratch}/My game`}));
        return new Project('My game', engine.read(`${scratch}/My game`));
    });
}
