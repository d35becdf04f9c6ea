import plistlib
import subprocess
import sys

from bundling.branding import mac_info
from granapp.resource_files import resource

SCRIPT = """
import sys, time
from PySide6.QtGui import QFileOpenEvent
from granapp.ui.app import launch
from granapp.ui.shell.application import Application

def wait_for(name):
    while not (window.state.table and window.state.table.name == name):
        application.processEvents()
        time.sleep(0.01)
    print(window.state.table.n_rows)

application = Application([])
application.sendEvent(application, QFileOpenEvent(sys.argv[1]))
window = launch()
wait_for("iris.csv")
application.sendEvent(application, QFileOpenEvent(sys.argv[2]))
wait_for("watermelon.csv")
window.close()
"""


def test_finder_opens_a_file_before_the_window_is_ready_and_after():
    paths = [resource("samples", name) for name in ("iris.csv", "watermelon.csv")]
    command = [sys.executable, "-c", SCRIPT, *paths]
    run = subprocess.run(command, capture_output=True, text=True, timeout=240)
    assert (run.returncode, run.stdout.split()) == (0, ["150", "17"]), run.stderr


def test_the_bundle_owns_projects_and_only_offers_to_open_tables():
    kinds = plistlib.loads(plistlib.dumps(mac_info()))["CFBundleDocumentTypes"]
    ranks = {end: kind["LSHandlerRank"] for kind in kinds for end in kind["CFBundleTypeExtensions"]}
    assert [ranks[end] for end in ("granapp", "csv", "xlsx")] == ["Owner", "Alternate", "Alternate"]
