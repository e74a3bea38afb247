"""`yukari serve`: the workbench in a browser. Its state is the folder's corpus, job file and review sheets."""
