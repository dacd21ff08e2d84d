-- title: NOBLOB images of keyless tables, prefix keys, defaults and generated columns
-- reloads on MARIADB: it leaves computed values out of partial images
-- before
CREATE TABLE k (n INT, b TEXT);
CREATE TABLE p (b TEXT, n INT, j JSON, g TEXT AS (CONCAT(n, '!')) VIRTUAL, geo POINT, PRIMARY KEY (b(5)));
CREATE TABLE d (id INT PRIMARY KEY, n INT, a TEXT, b BLOB NOT NULL DEFAULT ('x'), j JSON DEFAULT (JSON_ARRAY(1)));
INSERT INTO k VALUES (1, 'a'), (1, 'b'), (1, 'b');
INSERT INTO p (b, n, j, geo) VALUES ('first row', 1, '[1]', POINT(1, 1)), ('second', 2, NULL, NULL);
-- after
SET SESSION binlog_row_image = NOBLOB;
UPDATE k SET n = 2 WHERE b = 'b' LIMIT 1;
DELETE FROM k WHERE b = 'a';
UPDATE p SET n = n + 5;
UPDATE p SET b = 'third' WHERE n = 7;
INSERT INTO d (id) VALUES (1), (2);
UPDATE d SET id = 3 WHERE id = 2;
REPLACE INTO d (id, n) VALUES (1, 1);
INSERT INTO d (id) VALUES (3) ON DUPLICATE KEY UPDATE n = 9;
