-- title: The columns of a view, and of a view on it, follow the types of its table
-- before
CREATE TABLE t (id INT PRIMARY KEY, s VARCHAR(5));
CREATE VIEW v AS SELECT id, s, CONCAT(s, 'x') AS c FROM t;
CREATE VIEW w AS SELECT * FROM v;
INSERT INTO t VALUES (1, 'a');
-- after
ALTER TABLE t MODIFY id BIGINT, MODIFY s VARCHAR(50);
-- check
SELECT table_name AS t, column_name AS c, data_type AS y, character_maximum_length AS n FROM information_schema.columns WHERE table_schema = DATABASE();
SELECT * FROM w;
