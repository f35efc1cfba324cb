from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("matches", "0001_initial")]

    operations = [migrations.RenameModel("Study", "SolverJob"), migrations.RenameModel("Latch", "NamedLock")]
