{{! The sitemap of a site with more than 50,000 pages: a list of sitemaps.
  SITEMAPS   list: the sitemaps
    ADDRESS  from the site's root
}}
<?xml version="1.0" encoding="UTF-8"?>
<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  {{#SITEMAPS}}
    <sitemap><loc>{{BASE_URL}}{{ADDRESS}}</loc></sitemap>
  {{/SITEMAPS}}
</sitemapindex>
