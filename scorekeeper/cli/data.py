"""`scorekeeper links`, `backup`, `restore` and `import`."""

from argparse import Namespace

from ..store.scratch import clear_scratch
from ..usecases import backups, transfer
from ..usecases.groups import all_groups
from ..web import create_app
from ..web.addresses import invitation_at, lan_address
from ..web.settings import Settings
from .opening import plain_failures, settings_from
from .terminal import Failure, ProgressLine, complain, safe


def _require_data(settings: Settings) -> None:
    if settings.database is None and not settings.database_file.exists():
        raise Failure(f"There is no database in {settings.data}. Say where the data is with --data.")


def _address(settings: Settings) -> str:
    return settings.public_url or settings.last_address() or f"http://{lan_address() or 'localhost'}:8000"


def links(arguments: Namespace) -> int:
    settings = settings_from(arguments)
    with plain_failures(settings):
        _require_data(settings)
        with create_app(settings).app_context():
            groups = all_groups()
        address = _address(settings)
    for group in groups:
        print(invitation_at(address, group.key), safe(group.name) or "(no name)", sep="  ")
    if not groups:
        complain("There are no groups yet. The first game starts one.")
    return 0


def backup(arguments: Namespace) -> int:
    settings = settings_from(arguments)
    with plain_failures(settings):
        _require_data(settings)
        clear_scratch(settings.data)
        if not arguments.file.parent.is_dir():
            raise Failure(f"There is no folder {arguments.file.parent}.")
        backups.back_up(
            settings.database_url, arguments.file, ProgressLine("Copying"), ProgressLine("Checking")
        )
        size = arguments.file.stat().st_size
    print(
        safe(
            f"Backed up to {arguments.file} ({size // 1024:,} KB, checked). "
            "It holds every link, so keep it private."
        )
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
        count, latest = backups.games_held(settings.database_url)
    print(safe(f"Restored from {arguments.file}."))
    if latest:
        print(
            f"Games: {count}. It has nothing that was entered after {latest.astimezone():%Y-%m-%d %H:%M:%S}."
        )
    if kept:
        print(safe(f"What was there before is kept in {kept}"))
    return 0


def import_group(arguments: Namespace) -> int:
    settings = settings_from(arguments)
    with plain_failures(settings), arguments.file.open("rb") as file, create_app(settings).app_context():
        group, imported = transfer.import_as_new_group(file)
        link = invitation_at(_address(settings), group.key)
    print(f"Games imported: {imported.added}. Their group is new, and this is its invitation: {link}")
    return 0
