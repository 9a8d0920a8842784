{{! A sitemap.
  PAGES      list: the pages
    ADDRESS  from the site's root, percent-encoded
}}
<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  {{#PAGES}}
    <url><loc>{{BASE_URL}}{{ADDRESS}}</loc></url>
  {{/PAGES}}
</urlset>
