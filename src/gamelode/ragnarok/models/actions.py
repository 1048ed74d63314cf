"""The action that writes one model. Planning imports this, so heavy imports wait for a worker."""

from gamelode.engine.job import Job
from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.maps.assets import Assets, data_folder
from gamelode.ragnarok.models.catalogue import HOME


def write_model(client: Client, model: Entry, folder: str, job: Job) -> None:
    from gamelode.ragnarok.maps.shape import read_shape
    from gamelode.ragnarok.models.export import model_files

    shape = read_shape(model.read(), model.source)
    assets = Assets(client, data_folder(model.name, HOME))
    for file, data in model_files(shape, model.path, assets):
        job.write(f"{folder}/{file}", data)
    if warning := shape.warning(model.path):
        job.warn(warning)
    assets.report(job, "model.json")
