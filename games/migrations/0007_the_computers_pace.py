from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_what_an_import_found_and_replaced"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="pace",
            field=models.CharField(
                choices=[("slow", "Slow"), ("steady", "Steady"), ("quick", "Quick")],
                default="steady",
                max_length=8,
            ),
        ),
    ]
