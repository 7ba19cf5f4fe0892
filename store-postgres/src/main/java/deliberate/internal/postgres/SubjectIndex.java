package deliberate.internal.postgres;

import deliberate.internal.postgres.Database.Session;
import deliberate.internal.store.StoreException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An index of whom the documents are about. A trigger keeps it, whichever release writes. That
 * slows each write, so it is no part of the {@link Schema}: the first search makes it.
 */
final class SubjectIndex {
  /** Takes a subject, a folder, the name after which to go on, and a limit. */
  static final String PAGE =
      """
      SELECT set_config('enable_seqscan', 'off', true);
      SELECT name, value FROM deliberate_index_subjects JOIN deliberate_documents USING (folder, name)
        WHERE subject = hashtextextended(?, 0) AND folder = ? AND name > ? ORDER BY name LIMIT ?
      """;

  private static final List<String> FOLDERS = List.of("history", "masked");

  /** Of the document in {@code new}. */
  private static final String SUBJECTS =
      """
      unnest(string_to_array(replace(
        split_part(split_part(new.value, '"about":[', 2), ']', 1), '"', ''), ',')) subject
      """;

  /** The function runs with its maker's rights, since a replica may be another user. */
  private static final String CREATE =
      """
      DROP FUNCTION IF EXISTS deliberate_index_note_subjects CASCADE;
      DROP TABLE IF EXISTS deliberate_index_subjects;
      CREATE TABLE deliberate_index_subjects (
        folder text COLLATE "C", name text COLLATE "C", subject bigint,
        PRIMARY KEY (folder, name, subject));
      CREATE INDEX deliberate_index_by_subject ON deliberate_index_subjects (subject);
      CREATE FUNCTION deliberate_index_note_subjects() RETURNS trigger LANGUAGE plpgsql
        SECURITY DEFINER SET search_path = {schema}, pg_temp SET enable_seqscan = off AS $$
        BEGIN
          IF to_regclass('deliberate_index_subjects') IS NULL THEN
            RETURN NULL;
          ELSIF TG_OP = 'DELETE' THEN
            DELETE FROM deliberate_index_subjects WHERE folder = old.folder AND name = old.name;
          ELSE
            INSERT INTO deliberate_index_subjects
              SELECT new.folder, new.name, hashtextextended(subject, 0) FROM {subjects}
              ON CONFLICT DO NOTHING;
          END IF;
          RETURN NULL;
        END $$;
      CREATE TRIGGER deliberate_index_written AFTER INSERT OR UPDATE ON deliberate_documents
        FOR EACH ROW WHEN (new.folder IN ('{folders}'))
        EXECUTE FUNCTION deliberate_index_note_subjects();
      CREATE TRIGGER deliberate_index_deleted AFTER DELETE ON deliberate_documents
        FOR EACH ROW WHEN (old.folder IN ('{folders}'))
        EXECUTE FUNCTION deliberate_index_note_subjects();
      """;

  /** Enters the next documents of a folder, and gives the last one's name. */
  private static final String FILL =
      """
      WITH page AS (
          SELECT * FROM deliberate_documents WHERE folder = ? AND name > ? ORDER BY name LIMIT 2000),
        entered AS (
          INSERT INTO deliberate_index_subjects
            SELECT folder, name, hashtextextended(subject, 0) FROM page new, %s
            ON CONFLICT DO NOTHING)
      SELECT name FROM page ORDER BY name DESC LIMIT 1
      """
          .formatted(SUBJECTS);

  /** This row says that the documents from before the triggers have been entered. */
  private static final String FILLED = "('', '', 0)";

  private SubjectIndex() {}

  /** Returns why it cannot be had, as by a user who may not make it or read it; otherwise null. */
  static @Nullable String prepare(Database database) {
    try {
      if (!database.transact(SubjectIndex::createAndCheck)) {
        FOLDERS.forEach(folder -> fill(database, folder));
        database.update(
            "INSERT INTO deliberate_index_subjects VALUES " + FILLED + " ON CONFLICT DO NOTHING");
      }
      return null;
    } catch (StoreException unavailable) {
      return String.valueOf(unavailable.getMessage());
    }
  }

  /** Returns whether it has been filled. */
  private static boolean createAndCheck(Session session) {
    session.update(
        "SELECT pg_advisory_xact_lock(hashtextextended('deliberate_index_subjects', 0))");
    String exists =
        """
        SELECT count(*) = 2 AND EXISTS (SELECT FROM pg_tables
            WHERE schemaname = current_schema() AND tablename = 'deliberate_index_subjects')
          FROM pg_trigger WHERE tgrelid = 'deliberate_documents'::regclass
            AND tgname LIKE 'deliberate_index%' AND tgenabled <> 'D'
        """;
    if (!session.query(exists, row -> row.getBoolean(1)).get(0)) {
      String schema =
          session.query("SELECT quote_ident(current_schema())", row -> row.getString(1)).get(0);
      session.script(
          CREATE
              .replace("{subjects}", SUBJECTS)
              .replace("{folders}", String.join("', '", FOLDERS))
              .replace("{schema}", schema));
    }
    String filled =
        "SELECT FROM deliberate_index_subjects WHERE (folder, name, subject) = " + FILLED;
    return !session.query(filled, row -> true).isEmpty();
  }

  private static void fill(Database database, String folder) {
    List<String> last = List.of("");
    while (!last.isEmpty()) {
      last = database.query(FILL, row -> row.getString(1), folder, last.get(0));
    }
  }
}
