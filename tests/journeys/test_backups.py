from tests.support.sites import Site


def test_a_backup_of_an_earlier_schema_made_on_this_database_restores_on_sqlite_and_migrates_on(empty_site, tmp_path):
    # Stands in for an earlier release: some migrations applied, and the rest still to come.
    empty_site.succeed("migrate", "auth", "0007")
    empty_site.succeed("backup", "early.backup")

    with Site(tmp_path) as other:
        other.env.pop("DATABASE_URL", None)
        other.env["MORIGARD_DATA_DIR"] = "other"
        other.succeed("restore", "early.backup")
        other.succeed("migrate", "--check")


def test_a_live_site_is_backed_up_and_restored_on_sqlite_where_its_players_carry_on(site, tmp_path):
    ivan = site.serve().register("Иван")
    booster, commitment = ivan.open_booster(), ivan.commitment
    site.succeed("backup", "site.backup")
    (tmp_path / "cut.backup").write_bytes((tmp_path / "site.backup").read_bytes()[:-100])
    folder = tmp_path / "other"
    folder.mkdir()

    with Site(folder) as other:
        other.env.pop("DATABASE_URL", None)
        refused = other.run("restore", "../cut.backup")
        assert (refused.returncode, len(refused.stderr.splitlines()), list(folder.iterdir())) == (1, 1, [])
        other.succeed("migrate")  # as a habit of deploying may
        other.succeed("restore", "../site.backup")
        ivan = other.serve().client(ivan.token)

        assert ivan.get(f"/boosters/{booster['id']}").ok["proof"] == booster["proof"]
        assert ivan.commitment != commitment
        assert (ivan.open_booster()["status"], ivan.balance) == ("opened", 100)
