import threading

from bot.app.operations.pull_workers import WORKERS_PER_TYPE, PullWorkers
from bot.config.settings import SourceSettings
from tests.doubles.slack import wait_for

REPOS = [SourceSettings(type="github", repos=(f"acme/repo{number}",)) for number in range(50)]
MAIL = SourceSettings(project="widget")


def test_a_few_threads_pull_each_source_once_and_a_stalled_type_holds_up_no_other():
    pulled, threads, github_answers = [], set(), threading.Event()

    def pull(source):
        threads.add(threading.current_thread())
        if source.repo:
            github_answers.wait(60)
        pulled.append(source.label)

    workers = PullWorkers(pull)
    workers.submit([*REPOS, MAIL])
    workers.submit(REPOS)
    wait_for(lambda: pulled == ["widget"])
    assert (workers.has_others_waiting(REPOS[0]), workers.has_others_waiting(MAIL)) == (True, False)
    github_answers.set()
    wait_for(lambda: len(pulled) >= 51)
    workers.close()
    assert sorted(pulled) == sorted(source.label for source in [*REPOS, MAIL])
    assert len(threads) == WORKERS_PER_TYPE + 1
