-- title: A table with a generated invisible key is altered in place
-- not on MARIADB: it generates no keys
-- needs: 8.0.30
-- before
SET SESSION sql_generate_invisible_primary_key = ON;
CREATE TABLE t (v INT);
INSERT INTO t VALUES (1), (1);
-- after
ALTER TABLE t ADD w INT DEFAULT 2;
CREATE TABLE u (s VARCHAR(3) DEFAULT 'é');
INSERT INTO u VALUES (), ();
ALTER TABLE u ADD n INT DEFAULT 1;
DELETE FROM t LIMIT 1;
UPDATE u SET n = 2 LIMIT 1;
-- check
SELECT my_row_id, w, v FROM t;
