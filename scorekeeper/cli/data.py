"""`scorekeeper links`, `backup` and `restore`."""

from argparse import Namespace

from ..usecases import backups
from ..usecases.groups import all_groups
from ..web import create_app
from ..web.addresses import invitation_at, lan_address
from ..web.settings import Settings
from .opening import plain_failures, settings_from
from .terminal import Failure, ProgressLine, complain, safe


def _require_data(settings: Settings) -> None:
    if settings.database is None and not settings.database_file.exists():
        raise Failure(f"There is no database in {settings.data}. Say where the data is with --data.")


def links(arguments: Namespace) -> int:
    settings = settings_from(arguments)
    with plain_failures(settings):
        _require_data(settings)
        with create_app(settings).app_context():
            groups = all_groups()
        address = (
            settings.public_url or settings.last_address() or f"http://{lan_address() or 'localhost'}:8000"
        )
    for group in groups:
        print(invitation_at(address, group.key), safe(group.name) or "(no name)", sep="  ")
    if not groups:
        complain("There are no groups yet. The first game starts one.")
    return 0


def backup(arguments: Namespace) -> int:
    settings = settings_from(arguments)
    with plain_failures(settings):
        _require_data(settings)
        if not arguments.file.parent.is_dir():
            raise Failure(f"There is no folder {arguments.file.parent}.")
        backups.back_up(settings.database_url, arguments.file, ProgressLine("Copying"))
        size = arguments.file.stat().st_size
    print(
        safe(f"Backed up to {arguments.file} ({size // 1024:,} KB). It holds every link, so keep it private.")
    )
    if size > backups.MAX_BACKUP:
        complain("A backup of this size is restored with --any-size.")
    return 0


def restore(arguments: Namespace) -> int:
    settings = settings_from(arguments)
    with plain_failures(settings):
        settings.make_data_folder()
        progress = ProgressLine("Checking"), ProgressLine("Restoring")
        kept = backups.restore(
            settings.database_url, arguments.file, settings.data, *progress, arguments.any_size
        )
    print(safe(f"Restored from {arguments.file}."))
    if kept:
        print(safe(f"What was there before is kept in {kept}"))
    return 0
